#include "grading/gradebook/sheet_mark_column.h"

typedef enum { FIT_NONE, FIT_PART, FIT_TITLE, FIT_HEADER } ColumnFit;

/* " lab 3 " for "Lab3" too, so that whole words are found by a search for text. */
static char *spaced_words(const char *text)
{
    g_autofree char *folded = person_fold(text);
    GString *words = g_string_new(" ");
    for (const char *at = folded; *at; at++) {
        g_string_append_c(words, *at);
        bool is_within_word = at[0] != ' ' && at[1] != ' ';
        bool is_edge_of_number = g_ascii_isdigit(at[0]) != g_ascii_isdigit(at[1]);
        if (!at[1] || (is_within_word && is_edge_of_number)) {
            g_string_append_c(words, ' ');
        }
    }
    return g_string_free(words, false);
}

static ColumnFit rate_fit(const CsvTable *table, const MarkColumn *candidate, const char *name)
{
    const char *header = csv_row_cell(table->header, candidate->column);
    g_autofree char *wanted = spaced_words(name);
    g_autofree char *whole = spaced_words(header);
    g_autofree char *title = spaced_words(candidate->title);
    if (g_str_equal(header, name)) {
        return FIT_HEADER;
    }
    if (g_str_equal(wanted, " ")) {
        return FIT_NONE;
    }
    if (g_str_equal(wanted, title) || g_str_equal(wanted, whole)) {
        return FIT_TITLE;
    }
    return strstr(title, wanted) && !candidate->refusal ? FIT_PART : FIT_NONE;
}

/* Of MarkColumn, borrowed: those that fit `name` best. Raises `*least` to how well they do. */
static GPtrArray *find_best_fits(const CsvTable *table, const SheetLayout *layout, const char *name,
                                 ColumnFit *least)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint at = 0; at < layout->candidates->len; at++) {
        MarkColumn *candidate = &g_array_index(layout->candidates, MarkColumn, at);
        ColumnFit fit = rate_fit(table, candidate, name);
        if (fit > *least) {
            g_ptr_array_set_size(found, 0);
            *least = fit;
        }
        if (fit == *least) {
            g_ptr_array_add(found, candidate);
        }
    }
    return found;
}

static bool holds_marks(const CsvTable *table, const SheetLayout *layout, int column)
{
    for (guint at = 0; at < table->rows->len; at++) {
        const CsvRow *row = table->rows->pdata[at];
        if (row != layout->points_row && strpbrk(csv_row_cell(row, column), "0123456789")) {
            return true;
        }
    }
    return false;
}

static bool fail_on_doubt(const CsvTable *table, const GPtrArray *found, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint at = 0; at < found->len; at++) {
        const MarkColumn *candidate = found->pdata[at];
        g_autofree char *quoted = columns_quote(table->header, candidate->column);
        g_string_append_printf(list, "%s%s", at > 0 ? " or " : "", quoted);
    }
    return csv_table_fail(table, table->header, error,
                          "the assignment's column could be %s%s; name the one to fill with "
                          "--column",
                          list->str, found->len == 1 ? ", but that already holds marks" : "");
}

static bool refuse(const CsvTable *table, int column, const char *refusal, GError **error)
{
    g_autofree char *quoted = columns_quote(table->header, column);
    return csv_table_fail(table, table->header, error, "the column %s %s", quoted, refusal);
}

static bool add_column(CsvTable *table, SheetLayout *layout, const char *name, GError **error)
{
    g_autofree char *header = g_utf8_make_valid(name, -1);
    int taken = strchr(header, '|') ? NO_COLUMN : columns_find(table->header, header);
    if (taken >= 0 && *header) {
        return refuse(table, taken, "is not for marks; name another with --column", error);
    }
    layout->mark = layout->new_column;
    csv_table_insert_column(table, layout->mark, header);
    return true;
}

static bool choose_own(const CsvTable *table, SheetLayout *layout, const char *column,
                       GError **error)
{
    const MarkColumn *own = &g_array_index(layout->candidates, MarkColumn, 0);
    layout->mark = own->column;
    if (column && rate_fit(table, own, column) < FIT_TITLE) {
        return refuse(table, own->column,
                      "is the only one from which marks are imported; leave out --column", error);
    }
    return true;
}

bool sheet_mark_column_choose(CsvTable *table, SheetLayout *layout, const char *title,
                              const char *column, GError **error)
{
    if (layout->new_column == NO_COLUMN) {
        return choose_own(table, layout, column, error);
    }
    const char *name = column ? column : title;
    ColumnFit fit = column ? FIT_TITLE : FIT_PART;
    g_autoptr(GPtrArray) found = find_best_fits(table, layout, name, &fit);
    if (found->len == 0) {
        return add_column(table, layout, name, error);
    }
    const MarkColumn *chosen = found->pdata[0];
    if (found->len > 1 || (fit == FIT_PART && holds_marks(table, layout, chosen->column))) {
        return fail_on_doubt(table, found, error);
    }
    if (chosen->refusal) {
        return refuse(table, chosen->column, chosen->refusal, error);
    }
    layout->mark = chosen->column;
    return true;
}
