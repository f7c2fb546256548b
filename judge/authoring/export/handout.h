/* What students get: a problem of its samples alone, with the statement and the starter files. */
#pragma once

#include "authoring/export/export_request.h"
#include "base/archive/archive_writer.h"

/* As export_problem. The result is a plain folder of tests that `judge run` takes as it is. */
bool handout_write(Engine *engine, Problem *problem, ExportOptions options, ExportResult *exported,
                   GError **error);

/* Of Bundle: the solvers and the accepted examples of `problems`. */
GPtrArray *handout_read_solutions(const GPtrArray *problems);

/* The files that handout_write writes. Fails if they hold one of `solutions`. Adds to `tests`. */
ArchiveWriter *handout_make(Engine *engine, Problem *problem, const GPtrArray *solutions,
                            ExportOptions options, ExportResult *exported, GError **error);
