/* What an assignment can know of a task only once its unit tests are listed. */
#pragma once

#include "engine/engine.h"
#include "grading/assignment/assignment.h"

bool unit_tested_tasks_exist(const Assignment *assignment);

/*
 * Lists the unit tests of each problem, if preparing it has not, and sets each `tested_files`.
 * Fails with JUDGE_ERROR_INPUT as preparing does, or if a task's points cannot be earned.
 */
bool unit_tested_tasks_settle(Engine *engine, const Assignment *assignment, GError **error);
