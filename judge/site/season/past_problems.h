/* The problems of a site's past contests. */
#pragma once

#include "site/contest/access.h"

/*
 * [{contest, contest_name, id, label, name, rgb, has_tried, has_solved}], from the newest contest
 * back. The last two tell of the viewer's team in that contest.
 */
json_t *past_problems_list(const Access *access, GError **error);
