/* The similar pairs of a marked class, and a page for each that similarity/sets.h shows. */
#pragma once

#include "grading/pages/pages.h"

/*
 * Of Resemblance, the most alike first. `starters` is of Bundle: code that everyone was given,
 * besides each problem's own. Fails only if the shelf does.
 */
GArray *resemblance_find(const Examiner *examiner, const ClassList *roll, const GPtrArray *starters,
                         GError **error);
