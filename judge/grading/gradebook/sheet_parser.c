#include "grading/gradebook/sheet_parser.h"

#include "grading/gradebook/sheet_mark_column.h"

#include <string.h>

/* Above any count of a roster's columns, so that a platform's header beats a title. */
enum { PLATFORM_RATING = 100 };

static const SheetPlatform *recognise(const CsvRow *header, const CsvRow *next)
{
    const SheetPlatform *platforms[] = {&SHEET_CANVAS, &SHEET_BLACKBOARD, &SHEET_MOODLE};
    for (size_t at = 0; at < G_N_ELEMENTS(platforms); at++) {
        if (platforms[at]->recognise(header, next)) {
            return platforms[at];
        }
    }
    return &SHEET_ROSTER;
}

static int rate_header(const CsvRow *row, const CsvRow *next)
{
    if (recognise(row, next) != &SHEET_ROSTER) {
        return PLATFORM_RATING;
    }
    PersonColumns people = columns_find_people(row);
    return columns_count_people(&people);
}

static void restore_headers(CsvTable *table, const SheetPlatform *platform)
{
    for (int column = 0; column < csv_row_width(table->header); column++) {
        g_autofree char *text = csv_row_text(table->header, column);
        csv_table_set(table, table->header, column, text);
    }
    for (const char *const *exact = platform->exact_headers; exact && *exact; exact++) {
        int column = columns_find(table->header, *exact);
        if (column >= 0) {
            csv_table_set(table, table->header, column, *exact);
        }
    }
}

/* A platform that is set to English reads the mark 7,5 as 7, and every one of them reads 7.5. */
static void restore_decimal_points(CsvTable *table, CsvRow *row, const SheetLayout *layout)
{
    for (guint at = 0; at < layout->candidates->len; at++) {
        int column = g_array_index(layout->candidates, MarkColumn, at).column;
        g_autofree char *text = csv_row_text(row, column);
        char *comma = text + strspn(text, "-0123456789");
        if (*comma == ',' && comma[1] && !comma[1 + strspn(comma + 1, "0123456789")]) {
            *comma = '.';
            csv_table_set(table, row, column, text);
        }
    }
}

static void restore_cells(CsvTable *table, const SheetLayout *layout)
{
    for (guint at = 0; at < table->rows->len; at++) {
        CsvRow *row = table->rows->pdata[at];
        for (int id = 0; id < layout->people.id_count; id++) {
            g_autofree char *text = columns_id(row, layout->people.ids[id]);
            csv_table_set(table, row, layout->people.ids[id], text);
        }
        if (table->separator == ';' && layout->platform != &SHEET_ROSTER) {
            restore_decimal_points(table, row, layout);
        }
    }
}

static bool find_marks(CsvTable *table, SheetLayout *layout, const char *title, const char *column,
                       GError **error)
{
    if (!sheet_mark_column_choose(table, layout, title, column, error)) {
        return false;
    }
    if (layout->platform->read_maximum) {
        return layout->platform->read_maximum(table, layout, error);
    }
    return true;
}

CsvTable *sheet_parser_read(const char *path, const char *title, const char *column,
                            SheetLayout *layout, GError **error)
{
    g_autoptr(CsvTable) table = csv_table_read(
        path, rate_header, "that of Canvas, Moodle or Blackboard, or a column \"id\" or \"name\"",
        error);
    if (!table) {
        return NULL;
    }
    const SheetPlatform *platform =
        recognise(table->header, table->rows->len > 0 ? table->rows->pdata[0] : NULL);
    *layout = sheet_layout_make(platform, table->header);
    restore_headers(table, platform);
    if (!platform->find_columns(table, layout, error) ||
        !columns_check_single(table, layout->people.ids[0], error)) {
        return NULL;
    }
    if (title && !find_marks(table, layout, title, column, error)) {
        return NULL;
    }
    restore_cells(table, layout);
    return g_steal_pointer(&table);
}
