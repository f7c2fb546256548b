/*
 * The formats that a problem can be written in for others. To add one, write it in a file or a
 * folder beside this, add a row to the table in export.c, and add its name below.
 */
#pragma once

#include "authoring/export/export_request.h"

/* The names in the table, for the command line's completion and help. */
#define EXPORT_FORMAT_NAMES "domjudge", "legacy", "2025-09", "handout"
#define EXPORT_FORMAT_LIST "domjudge, legacy, 2025-09, handout"

typedef struct {
    const char *name;
    bool holds_assignment; /* and not only one problem */
    bool (*write)(Engine *engine, Problem *problem, ExportOptions options, ExportResult *exported,
                  GError **error);
} ExportFormat;

/* Case does not matter. Fails with JUDGE_ERROR_INPUT. */
const ExportFormat *export_find_format(const char *name, GError **error);

/*
 * Prepares `problem` and writes it. Fails with JUDGE_ERROR_INPUT, and writes nothing, if a required
 * part is missing or the format cannot judge as the problem does. Lesser losses become the
 * problem's warnings.
 */
bool export_problem(const ExportFormat *format, Engine *engine, Problem *problem,
                    ExportOptions options, ExportResult *exported, GError **error);
