/* Chooses the column for the marks. A wrong choice overwrites other marks, so doubt is an error. */
#pragma once

#include "grading/gradebook/sheet_layout.h"

/* Sets `layout->mark`, and adds the column if need be. The names are as for sheet_read. */
bool sheet_mark_column_choose(CsvTable *table, SheetLayout *layout, const char *title,
                              const char *column, GError **error);
