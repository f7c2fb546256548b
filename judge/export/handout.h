/* What students get: a problem of its samples alone, with the statement and the starter files. */
#pragma once

#include "export/export.h"

/* As export_problem. The result is a plain folder of tests that `judge run` takes as it is. */
bool handout_write(Engine *engine, Problem *problem, ExportOptions options, Exported *exported,
                   GError **error);
