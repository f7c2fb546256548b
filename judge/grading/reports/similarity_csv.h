/* similarity.csv: a row for each pair of similar submissions. */
#pragma once

#include "grading/pages/reported_pairs.h"

/* `pairs` is of ReportedPair. */
GBytes *similarity_csv_make(const ClassList *class_list, const GArray *pairs);
