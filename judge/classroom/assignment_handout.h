/* What students get of an assignment: a front page, and a folder with each problem's handout. */
#pragma once

#include "classroom/assignment.h"
#include "export/export.h"

/* As export_problem. No format but the handout can hold an assignment. */
bool assignment_handout_write(Engine *engine, const Assignment *assignment, ExportOptions options,
                              Exported *exported, GError **error);
