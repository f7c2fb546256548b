/* Classroom's newer form: a workflow with a step of one of its graders for each test. */
#pragma once

#include "problem/formats/classroom/entries.h"

/* Whether there is such a file, and it has such a step. */
bool workflow_has_graders(const char *path);

/* Of Entry. Fails with JUDGE_ERROR_INPUT. */
GArray *workflow_read(const char *path, GError **error);
