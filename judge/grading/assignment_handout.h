/* What students get of an assignment: a front page, and a folder with each problem's handout. */
#pragma once

#include "authoring/export/export.h"
#include "grading/assignment.h"

/* As export_problem. No format but the handout can hold an assignment. */
bool assignment_handout_write(Engine *engine, const Assignment *assignment, ExportOptions options,
                              Exported *exported, GError **error);
