/* Canvas's gradebook: who, Section, the assignments as "Title (123)", then read-only totals. */
#include "base/pattern.h"
#include "grading/gradebook/sheet_layout.h"

static bool has_assignment_id(const char *header)
{
    return g_str_has_suffix(header, ")") && pattern_matches("\\(\\d+\\)$", 0, header);
}

static bool is_in_order(const CsvRow *header)
{
    int id = columns_find(header, "id");
    return id > 0 && columns_is_named(header, id - 1, "student|first name") &&
           columns_find(header, "section") > id;
}

static bool recognise(const CsvRow *header, G_GNUC_UNUSED const CsvRow *next)
{
    for (int column = 0; column < csv_row_width(header); column++) {
        if (has_assignment_id(csv_row_cell(header, column))) {
            return columns_find(header, "id") >= 0 && columns_find(header, "section") >= 0 &&
                   columns_find(header, "student|first name") >= 0;
        }
    }
    return is_in_order(header);
}

static int first_name_column(const SheetLayout *layout)
{
    return layout->people.name >= 0 ? layout->people.name : layout->people.family_name;
}

static bool is_total(const CsvTable *table, const SheetLayout *layout, int column)
{
    return (layout->points_row && columns_is_named(layout->points_row, column, "read only")) ||
           pattern_matches("(current|final|override) (score|points|grade)( \\(\\D.*\\))?$",
                           PATTERN_CASELESS, csv_row_cell(table->header, column));
}

static char *title_of(const char *header)
{
    return has_assignment_id(header) ? g_strndup(header, strrchr(header, '(') - header)
                                     : g_strdup(header);
}

static bool find_columns(CsvTable *table, SheetLayout *layout, GError **error)
{
    if (!is_in_order(table->header)) {
        return csv_table_fail(
            table, table->header, error,
            "Canvas imports only a sheet that begins with Student, ID and Section, in "
            "that order; export the gradebook again");
    }
    for (guint at = 0; at < table->rows->len && !layout->points_row; at++) {
        if (columns_is_named(table->rows->pdata[at], first_name_column(layout),
                             "points possible")) {
            layout->points_row = table->rows->pdata[at];
        }
    }
    int first = columns_find(table->header, "section") + 1;
    layout->new_column = csv_row_width(table->header);
    for (int column = first; column < csv_row_width(table->header); column++) {
        bool total = is_total(table, layout, column);
        sheet_layout_add_candidate(layout, column, title_of(csv_row_cell(table->header, column)),
                                   total ? "is read-only in Canvas; name another with --column"
                                         : NULL);
    }
    return true;
}

static bool read_maximum(const CsvTable *table, SheetLayout *layout, GError **error)
{
    if (!layout->points_row) {
        return true;
    }
    g_autofree char *text = csv_row_text(layout->points_row, layout->mark);
    if (!*text) {
        return true;
    }
    return columns_number(table, layout->points_row, layout->mark, &layout->maximum, error);
}

/* Posting policies have no name. The Test Student, which is a teacher's own, has no SIS id. */
static bool is_platform_row(const CsvTable *table, const CsvRow *row, const SheetLayout *layout)
{
    g_autofree char *name = columns_name(row, &layout->people);
    if (g_str_equal(name, "Student, Test") || g_str_equal(name, "Test Student")) {
        return !*csv_row_cell(row, columns_find(table->header, "sis user id"));
    }
    return row == layout->points_row || (!*name && !*csv_row_cell(row, layout->people.ids[0]));
}

const SheetPlatform SHEET_CANVAS = {
    .id = PLATFORM_CANVAS,
    .recognise = recognise,
    .find_columns = find_columns,
    .read_maximum = read_maximum,
    .is_platform_row = is_platform_row,
    .exact_headers =
        (const char *const[]){"Student", "LastName", "FirstName", "ID", "SIS User ID",
                              "SIS Login ID", "Integration ID", "Root Account", "Section", NULL},
};
