/* What an export is asked for, and what it reports. Every target format takes and gives these. */
#pragma once

#include "engine/generate/generate.h"
#include "engine/job.h"

typedef struct {
    const char *format_name; /* for messages; export_problem sets it */
    const char *out;         /* a .zip or a .kpp, or else a new folder */
    GenerateProgress *generating;
    JobProgress *judging;

    /* Called before a package's tests are taken, once nothing else stands in its way. May be NULL.
     */
    bool (*verify)(Engine *engine, const void *context, GError **error);
    const void *verify_context;
} ExportOptions;

typedef struct {
    char *package_name;
    size_t tests;
    size_t examples;
    GPtrArray *left_out; /* of char: the examples that the format has no place for */
} ExportResult;

void export_result_clear(ExportResult *exported);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExportResult, export_result_clear)
