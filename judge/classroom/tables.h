/* A graded class as CSV: its marks, its similar pairs, and the teacher's sheet filled in. */
#pragma once

#include "classroom/pages.h"

GBytes *tables_grades(const Roll *roll);

/* `resemblances` is of Resemblance. */
GBytes *tables_similarity(const Roll *roll, const GArray *resemblances);

/*
 * Fills in the roll's sheet, which it must have. Whoever needs a look keeps what it had, and so
 * does one who is not in the download, if they have a mark or may have been mismatched.
 */
GBytes *tables_gradebook(const Roll *roll);
