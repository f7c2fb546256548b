/* What students get of an assignment: a front page, and a folder with each problem's handout. */
#pragma once

#include "authoring/export/export_request.h"
#include "grading/assignment/assignment.h"

/* As export_problem, for the handout format. */
bool assignment_handout_write(Engine *engine, const Assignment *assignment, ExportOptions options,
                              ExportResult *exported, GError **error);
