/* A plain roster: any table with ids or names. Every other column could take the marks. */
#include "grading/gradebook/sheet_layout.h"

static bool find_columns(CsvTable *table, SheetLayout *layout, G_GNUC_UNUSED GError **error)
{
    layout->new_column = csv_row_width(table->header);
    layout->group = columns_find_group(table->header);
    for (int column = 0; column < layout->new_column; column++) {
        if (!columns_is_personal(&layout->people, column) && column != layout->group) {
            sheet_layout_add_candidate(layout, column, csv_row_text(table->header, column), NULL);
        }
    }
    return true;
}

const SheetPlatform SHEET_ROSTER = {.id = PLATFORM_NONE, .find_columns = find_columns};
