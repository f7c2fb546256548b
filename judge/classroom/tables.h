/* A graded class as CSV: its marks, its similar pairs, and the teacher's sheet filled in. */
#pragma once

#include "classroom/pages.h"

GBytes *tables_grades(const Roll *roll);

/* `resemblances` is of Resemblance. */
GBytes *tables_similarity(const Roll *roll, const GArray *resemblances);

/* Whoever needs a look, or is not in the download, keeps what the sheet had. The roll must have a
 * sheet. */
GBytes *tables_gradebook(const Roll *roll);

/* Whether someone in the download is not in the sheet, so that "missing" may be a mismatch. */
bool tables_have_unlisted(const Roll *roll);
