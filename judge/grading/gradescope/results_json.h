/* One student's files as Gradescope's results.json. It holds only what the student may see. */
#pragma once

#include "grading/judging/class_judge.h"

/*
 * `class_judge` must be prepared. Files that cannot be judged as they are earn 0, and the reason.
 * Fails with JUDGE_ERROR_SYSTEM, and gives no score at all, if the fault is the judge's.
 */
json_t *results_json_make(ClassJudge *class_judge, const char *folder, GError **error);
