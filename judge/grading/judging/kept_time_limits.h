/*
 * A derived time limit depends on the machine and its load, so it is kept with the marks: whoever
 * is graded into the folder later gets the same one. .judge/time-limits is an object that has,
 * under each problem's time_limit_key, {"seconds": the limit, "untimed": as in ProblemLimits}.
 */
#pragma once

#include "engine/job.h"
#include "grading/judging/class_judge.h"

/*
 * Gives a limit to each problem that stores none: the folder's, or else a derived one, which the
 * folder then keeps. It warns if that differs from the last run's. The problems' tests must be
 * prepared. Fails as time_limit_derive or the output folder does.
 */
bool kept_time_limits_apply(const ClassJudge *class_judge, JobProgress *progress, GError **error);
