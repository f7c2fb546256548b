/* From a file to a table: its text, its separator, its header and its rows. */
#include "base/csv.h"

#include "base/file.h"
#include "base/saved_text.h"

#include <csv.h>

#define SAVE_AS_CSV "save it from the spreadsheet as \"CSV UTF-8\""

/* One pass of libcsv over the text. */
typedef struct {
    GPtrArray *rows;
    GStringChunk *texts;
    GPtrArray *cells; /* of the row being read */
    size_t cell_count;
    int line;
    int row_line;
    bool bad_quote;
} CsvPass;

static void row_free(void *data)
{
    CsvRow *row = data;
    g_ptr_array_unref(row->cells);
    g_free(row);
}

static void pass_free(CsvPass *pass)
{
    g_clear_pointer(&pass->rows, g_ptr_array_unref);
    g_clear_pointer(&pass->texts, g_string_chunk_free);
    g_ptr_array_unref(pass->cells);
    g_free(pass);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsvPass, pass_free)

static bool is_blank(const CsvRow *row, int column)
{
    g_autofree char *text = csv_row_text(row, column);
    return *text == '\0';
}

static bool is_blank_from(const CsvRow *row, int column)
{
    while (column < csv_row_width(row) && is_blank(row, column)) {
        column++;
    }
    return column >= csv_row_width(row);
}

static void on_cell(void *text, size_t size, void *data)
{
    CsvPass *pass = data;
    if (++pass->cell_count <= CSV_MAX_CELLS) {
        g_ptr_array_add(pass->cells,
                        size ? g_string_chunk_insert_len(pass->texts, text, (gssize)size) : "");
    }
}

static void on_row(G_GNUC_UNUSED int terminator, void *data)
{
    CsvPass *pass = data;
    CsvRow row = {pass->row_line, pass->cells};
    pass->row_line = pass->line + 1;
    if (is_blank_from(&row, 0)) {
        g_ptr_array_set_size(pass->cells, 0);
        return;
    }
    g_ptr_array_add(pass->rows, g_memdup2(&row, sizeof row));
    pass->cells = g_ptr_array_new();
}

static int nothing_is_space(G_GNUC_UNUSED unsigned char character)
{
    return 0;
}

static size_t line_length(const char *text)
{
    size_t length = strcspn(text, "\r\n");
    if (g_str_has_prefix(text + length, "\r\n")) {
        return length + 2;
    }
    return text[length] == '\0' ? length : length + 1;
}

/* libcsv counts no lines, so it is given one at a time. */
static CsvPass *run_pass(const char *text, char separator, bool trim, size_t max_rows)
{
    CsvPass *pass = g_new0(CsvPass, 1);
    pass->rows = g_ptr_array_new_with_free_func(row_free);
    pass->texts = g_string_chunk_new(4096);
    pass->cells = g_ptr_array_new();
    pass->row_line = 1;
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, 64 * 1024);
    csv_set_space_func(&parser, trim ? NULL : nothing_is_space);
    while (*text && !pass->bad_quote && pass->rows->len < max_rows) {
        size_t length = line_length(text);
        pass->line++;
        pass->bad_quote = csv_parse(&parser, text, length, on_cell, on_row, pass) != length;
        text += length;
    }
    if (!pass->bad_quote) {
        pass->bad_quote = csv_fini(&parser, on_cell, on_row, pass) != 0;
    }
    csv_free(&parser);
    return pass;
}

/* Cells keep their spaces, unless the file was typed with spaces outside its quotes. */
static CsvPass *parse(const char *text, char separator, size_t max_rows)
{
    CsvPass *pass = run_pass(text, separator, false, max_rows);
    if (!pass->bad_quote) {
        return pass;
    }
    pass_free(pass);
    return run_pass(text, separator, true, max_rows);
}

static bool is_workbook(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    return size >= 4 &&
           (memcmp(data, "PK\3\4", 4) == 0 || memcmp(data, "\xd0\xcf\x11\xe0", 4) == 0);
}

static char *checked_text(const char *path, GBytes *content, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    const char *end = NULL;
    if (size == 0 || g_utf8_validate_len(data, size, &end)) {
        return g_strndup(size ? data : "", size);
    }
    int line = 1;
    for (const char *at = data; at < end; at++) {
        if (at[0] == '\n' || (at[0] == '\r' && at[1] != '\n')) {
            line++;
        }
    }
    error_input(error, "%s:%d: the text is not UTF-8; " SAVE_AS_CSV, path, line);
    return NULL;
}

static char *decode_text(const char *path, GBytes *saved, GError **error)
{
    if (is_workbook(saved)) {
        error_input(error, "%s: a workbook (.xlsx, .xls, .ods) or a zip, not CSV; " SAVE_AS_CSV,
                    path);
        return NULL;
    }
    g_autoptr(GBytes) content = saved_text_clean(saved);
    return checked_text(path, content, error);
}

typedef struct {
    char separator;
    guint row;
    int rating;
    int bad_quote_line; /* 0 if some separator gets through the quotes */
} CsvHeaderPlace;

/* Excel's `sep=;` line needs no reading: like a title, it lies above the header. */
static CsvHeaderPlace find_start(const char *text, CsvRateHeader rate)
{
    CsvHeaderPlace best = {0};
    bool quotes_are_valid = false;
    for (const char *separator = ",;\t"; *separator; separator++) {
        g_autoptr(CsvPass) pass = parse(text, *separator, CSV_HEADER_WITHIN_ROWS + 1);
        GPtrArray *rows = pass->rows;
        for (guint at = 0; at < MIN(rows->len, CSV_HEADER_WITHIN_ROWS); at++) {
            int rating = rate(rows->pdata[at], at + 1 < rows->len ? rows->pdata[at + 1] : NULL);
            if (rating > best.rating) {
                best = (CsvHeaderPlace){*separator, at, rating, best.bad_quote_line};
            }
        }
        quotes_are_valid = quotes_are_valid || !pass->bad_quote;
        best.bad_quote_line = quotes_are_valid ? 0 : MAX(best.bad_quote_line, pass->row_line);
    }
    return best;
}

static bool fail_on_quote(const char *path, int line, GError **error)
{
    return error_input(error,
                       "%s:%d: a quote (\") is out of place or never closed; put the whole cell "
                       "in quotes, and double each quote inside it",
                       path, line);
}

static bool fail_on_size(const char *path, GError **error)
{
    return error_input(error, "%s: more than the limit of %d cells; delete what is not needed",
                       path, CSV_MAX_CELLS);
}

/* Pads short rows to the width of the header, and fails on a longer one. */
static bool pad_rows(CsvTable *table, GError **error)
{
    int width = csv_row_width(table->header);
    if ((size_t)width * table->rows->len > CSV_MAX_CELLS) {
        return fail_on_size(table->path, error);
    }
    for (guint at = 0; at < table->rows->len; at++) {
        CsvRow *row = table->rows->pdata[at];
        if (!is_blank_from(row, width)) {
            return csv_table_fail(table, row, error,
                                  "%d cells, but the header has %d; put quotes around a cell "
                                  "that holds a \"%c\"",
                                  csv_row_width(row), width, table->separator);
        }
        while (csv_row_width(row) < width) {
            g_ptr_array_add(row->cells, "");
        }
    }
    return true;
}

static void keep_columns(CsvRow *row, const bool *used, int width)
{
    int kept = 0;
    for (int column = 0; column < width; column++) {
        if (used[column]) {
            row->cells->pdata[kept++] = row->cells->pdata[column];
        }
    }
    g_ptr_array_set_size(row->cells, kept);
}

static void drop_empty_columns(CsvTable *table)
{
    int width = csv_row_width(table->header);
    g_autofree bool *used = g_new(bool, width);
    for (int column = 0; column < width; column++) {
        used[column] = !is_blank(table->header, column);
        for (guint at = 0; at < table->rows->len && !used[column]; at++) {
            used[column] = !is_blank(table->rows->pdata[at], column);
        }
    }
    keep_columns(table->header, used, width);
    for (guint at = 0; at < table->rows->len; at++) {
        keep_columns(table->rows->pdata[at], used, width);
    }
}

/* Lists that were pasted together, or printed by the page, have their header more than once. */
static void drop_repeated_headers(CsvTable *table)
{
    for (guint at = table->rows->len; at-- > 0;) {
        bool same = true;
        for (int column = 0; same && column < csv_row_width(table->header); column++) {
            same = g_str_equal(csv_row_cell(table->header, column),
                               csv_row_cell(table->rows->pdata[at], column));
        }
        if (same) {
            g_ptr_array_remove_index(table->rows, at);
        }
    }
}

static CsvTable *read_from(const char *path, const char *text, CsvHeaderPlace start, GError **error)
{
    g_autoptr(CsvPass) pass = parse(text, start.separator, G_MAXSIZE);
    if (pass->cell_count > CSV_MAX_CELLS) {
        fail_on_size(path, error);
        return NULL;
    }
    if (pass->bad_quote) {
        fail_on_quote(path, pass->row_line, error);
        return NULL;
    }
    g_autoptr(CsvTable) table = g_new0(CsvTable, 1);
    table->path = g_strdup(path);
    table->separator = start.separator;
    table->texts = g_steal_pointer(&pass->texts);
    table->rows = g_steal_pointer(&pass->rows);
    table->header = g_ptr_array_steal_index(table->rows, start.row);
    g_ptr_array_remove_range(table->rows, 0, start.row);
    if (!pad_rows(table, error)) {
        return NULL;
    }
    drop_empty_columns(table);
    drop_repeated_headers(table);
    return g_steal_pointer(&table);
}

CsvTable *csv_table_read(const char *path, CsvRateHeader rate, const char *wanted, GError **error)
{
    g_autoptr(GBytes) saved = file_read(path, (size_t)CSV_MAX_MIB << 20, error);
    return saved ? csv_table_parse(path, saved, rate, wanted, error) : NULL;
}

CsvTable *csv_table_parse(const char *path, GBytes *saved, CsvRateHeader rate, const char *wanted,
                          GError **error)
{
    g_autofree char *text = decode_text(path, saved, error);
    if (!text) {
        return NULL;
    }
    CsvHeaderPlace start = find_start(text, rate);
    if (start.rating > 0) {
        return read_from(path, text, start, error);
    }
    if (start.bad_quote_line > 0) {
        fail_on_quote(path, start.bad_quote_line, error);
    } else {
        error_input(error, "%s: no header in the first %d rows; it needs %s", path,
                    CSV_HEADER_WITHIN_ROWS, wanted);
    }
    return NULL;
}

void csv_table_free(CsvTable *table)
{
    row_free(table->header);
    g_ptr_array_unref(table->rows);
    g_string_chunk_free(table->texts);
    g_free(table->path);
    g_free(table);
}

void csv_table_set(CsvTable *table, CsvRow *row, int column, const char *text)
{
    row->cells->pdata[column] = g_string_chunk_insert(table->texts, text);
}

void csv_table_insert_column(CsvTable *table, int column, const char *header)
{
    g_ptr_array_insert(table->header->cells, column, g_string_chunk_insert(table->texts, header));
    for (guint at = 0; at < table->rows->len; at++) {
        CsvRow *row = table->rows->pdata[at];
        g_ptr_array_insert(row->cells, column, "");
    }
}

bool csv_table_fail(const CsvTable *table, const CsvRow *row, GError **error, const char *format,
                    ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_input(error, "%s:%d: %s", table->path, row->line, cause);
}
