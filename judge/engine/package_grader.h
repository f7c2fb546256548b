/* A legacy package's own grader, which makes a group's result of its members' results. */
#pragma once

#include "box/worker_boxes.h"
#include "engine/scoring.h"

/* Fails with JUDGE_ERROR_SYSTEM if the grader does, or if it answers JE or nonsense. */
bool package_grader_run(const Problem *problem, const Group *group, WorkerBoxes *boxes,
                        const GArray *members, GroupResult *result, GError **error);
