/* Sums over the members of a group, for the loaders that work out its scoring. */
#pragma once

#include "problem/problem.h"

/* How many of its members are tests, and not groups. */
size_t group_totals_own_tests(const Group *group);

/* The score of a submission that passes everything. The inner groups must have their scoring. */
double group_totals_best_score(const Group *group);
