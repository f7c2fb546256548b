/* Writing a problem for others: above all as a strictly valid package that judges as it does. */
#pragma once

#include "engine/generate/generate.h"
#include "engine/job.h"

typedef enum { EXPORT_2025, EXPORT_LEGACY, EXPORT_HANDOUT } ExportFormat;

typedef struct {
    ExportFormat format;
    const char *out; /* a .zip or a .kpp, or else a new folder */
    GenerateProgress *generating;
    JobProgress *judging;
} ExportOptions;

typedef struct {
    char *package; /* its name */
    size_t tests;
    size_t examples;
    GPtrArray *left_out; /* of char: the examples that the format has no place for */
} Exported;

void exported_clear(Exported *exported);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exported, exported_clear)

/* The format's name, and the format of a name. */
const char *export_format_name(ExportFormat format);
bool export_parse_format(const char *name, ExportFormat *format, GError **error);

/*
 * Prepares `problem` and writes it. Fails with JUDGE_ERROR_INPUT, and writes nothing, if a required
 * part is missing or the format cannot judge as the problem does. Lesser losses become the
 * problem's warnings.
 */
bool export_problem(Engine *engine, Problem *problem, ExportOptions options, Exported *exported,
                    GError **error);
