/* The season's table: each member's points from the site's rated contests. */
#pragma once

#include "site/contest/access.h"

/*
 * Within the transaction that makes the contest final: keeps each member's points, so that
 * the table reads no submissions.
 */
bool season_record_points(const Access *access, GError **error);

/*
 * [{rank, name, is_viewer, contests, rating}], best first. A contest counts once it is final and
 * its board is no longer frozen.
 */
json_t *season_table(const Access *access, GError **error);
