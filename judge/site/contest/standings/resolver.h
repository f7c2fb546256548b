/*
 * The steps from a frozen board to the final one, in the order of the ICPC's resolver. They begin
 * at the bottom row. While the row at that place has a pending problem, its first is revealed, and
 * the row may rise and leave the place to another. When it has none, they go on to the place above.
 */
#pragma once

#include "site/contest/standings/standings.h"

/*
 * {rows: the frozen board, steps}, as a new reference; NULL if the final board would still have a
 * pending cell. A step is {place}, which leaves that place, or {place, reveals}. `reveals` has the
 * row's new `cell` and `score`, and the place that it goes `to`. Its `ties` are pairs of a place
 * and whether the row now there shares the rank of the one above. For other rows, that is as it
 * was.
 */
json_t *resolver_make_steps(StandingsRules rules, const StandingsInput *input);
