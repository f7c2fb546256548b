/* similarity.csv: a row for each pair of similar submissions. */
#pragma once

#include "grading/pages/resemblance.h"

/* `pairs` is of ReportedPair. */
GBytes *tables_similarity(const ClassList *roll, const GArray *pairs);
