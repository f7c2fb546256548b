/* The class page's sets of alike submissions, as values for web/similar.html. */
#pragma once

#include "grading/pages/reported_pairs.h"

/* A new reference. `reported_pairs` is of ReportedPair, the most alike first. */
json_t *similar_list_make(const ClassList *class_list, const GArray *reported_pairs);
