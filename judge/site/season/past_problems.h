/* The problems of a site's past contests, and those that a host has opened. */
#pragma once

#include "site/contest/access.h"

/*
 * [{contest, contest_name, id, label, name, rgb, has_tried, has_solved}], first the library's open
 * ones, and then from the newest contest back. The last two tell of the viewer's team in that
 * contest.
 */
json_t *past_problems_list(const Access *access, GError **error);
