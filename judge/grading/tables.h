/* A graded class as CSV: its marks, its similar pairs, and the teacher's sheet filled in. */
#pragma once

#include "grading/pages/pages.h"

GBytes *tables_grades(const ClassList *roll);

/* `resemblances` is of Resemblance. */
GBytes *tables_similarity(const ClassList *roll, const GArray *resemblances);

/*
 * Fills in the roll's sheet, which it must have. Whoever has no mark keeps what it had.
 */
void tables_fill_sheet(const ClassList *roll);
