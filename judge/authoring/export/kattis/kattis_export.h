/* Writing a problem as a strictly valid Kattis package that judges as the problem does. */
#pragma once

#include "authoring/export/export_request.h"

/* Each is as export_problem, for one version of the format. */
bool kattis_export_2025(Engine *engine, Problem *problem, ExportOptions options,
                        ExportResult *exported, GError **error);
bool kattis_export_legacy(Engine *engine, Problem *problem, ExportOptions options,
                          ExportResult *exported, GError **error);

/* The legacy format, in the shape and within the limits of what DOMjudge 8.3 and 9.0 import. */
bool kattis_export_domjudge(Engine *engine, Problem *problem, ExportOptions options,
                            ExportResult *exported, GError **error);
