/* The one reader and the one writer of CSV, for files that pass through spreadsheets. */
#pragma once

#include "base/error.h"

enum { CSV_MAX_MIB = 16, CSV_MAX_CELLS = 2000000, CSV_HEADER_WITHIN_ROWS = 50 };

typedef struct {
    int line;         /* on which it begins */
    GPtrArray *cells; /* as written; the texts belong to the table */
} CsvRow;

/* Every row is as wide as the header. No row, and no column without a header, is empty. */
typedef struct {
    char *path;
    char separator;
    CsvRow *header;
    GPtrArray *rows; /* of CsvRow, below the header */
    GStringChunk *texts;
} CsvTable;

/* How much `row` looks like the header, or 0 for not at all. `next` is the row below, or NULL. */
typedef int (*CsvRateHeader)(const CsvRow *row, const CsvRow *next);

/*
 * Reads UTF-8, or UTF-16 with a mark. The separator (comma, semicolon or tab) and the header are
 * those that `rate` likes best; what is above the header is dropped. `wanted` describes the header
 * for the message if there is none. Fails with JUDGE_ERROR_INPUT, the file and the line.
 */
CsvTable *csv_table_read(const char *path, CsvRateHeader rate, const char *wanted, GError **error);

/* The same for a file's content. `path` is only for messages. */
CsvTable *csv_table_parse(const char *path, GBytes *saved, CsvRateHeader rate, const char *wanted,
                          GError **error);
void csv_table_free(CsvTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsvTable, csv_table_free)

/* `text` is copied. */
void csv_table_set(CsvTable *table, CsvRow *row, int column, const char *text);
void csv_table_insert_column(CsvTable *table, int column, const char *header);

/* Sets an input error that begins with the file and the line of `row`, and returns false. */
bool csv_table_fail(const CsvTable *table, const CsvRow *row, GError **error, const char *format,
                    ...) G_GNUC_PRINTF(4, 5);

int csv_row_width(const CsvRow *row);

/* A cell as written, borrowed; "" for a column that the row lacks, such as -1. */
const char *csv_row_cell(const CsvRow *row, int column);

/* A copy of a cell without the spaces around it, or the apostrophe that keeps it from running. */
char *csv_row_text(const CsvRow *row, int column);

/* Whether a spreadsheet would run `cell` as a formula. */
bool csv_is_formula(const char *cell);

/*
 * Appends a comma-separated row and a newline, with quotes only where needed. A cell that would
 * run as a formula gains an apostrophe; plain numbers stay numbers. A NULL cell is empty.
 */
void csv_append_row(GString *out, const char *const *cells, size_t count);

/* The same for an array of texts, which it then empties for the next row. */
void csv_flush_row(GString *out, GPtrArray *cells);
