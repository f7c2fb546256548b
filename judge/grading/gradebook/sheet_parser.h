/* Tells the platforms' sheets apart, and undoes what a spreadsheet program did to them. */
#pragma once

#include "grading/gradebook/sheet_layout.h"

/* Reads a sheet of any platform, and chooses or adds the column for the marks, as sheet_read. */
CsvTable *sheet_parser_read(const char *path, const char *title, const char *column,
                            SheetLayout *layout, GError **error);
