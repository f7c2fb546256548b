/* A plain roster: any table with ids or names. Every other column could take the marks. */
#include "grading/gradebook/sheet_layout.h"

static bool lay_out_roster(CsvTable *table, Layout *layout, G_GNUC_UNUSED GError **error)
{
    layout->new_column = csv_row_width(table->header);
    layout->group = columns_find_group(table->header);
    for (int column = 0; column < layout->new_column; column++) {
        if (!columns_is_personal(&layout->people, column) && column != layout->group) {
            layout_add_candidate(layout, column, csv_row_text(table->header, column), NULL);
        }
    }
    return true;
}

const SheetPlatform platform_roster = {.id = PLATFORM_NONE, .lay_out = lay_out_roster};
