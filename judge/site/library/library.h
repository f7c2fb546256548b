/*
 * A site's library: the problems in its problems/ folder, and the bundled ones. They are the
 * problems of a contest with no clock and no scoreboard, and each is hidden until a host opens it.
 */
#pragma once

#include "problem/catalogue.h"
#include "site/contest/access.h"

/* Makes that contest if need be, and gives it the problems that there are now. */
bool library_follow_files(Site *site, GError **error);

/*
 * For a host: {problems: [{id, name, is_hidden, is_bundled, difficulty, topics, check,
 * contests: [{id, name, phase}]}], misnamed: the folders and zips whose names are no ids}. It
 * follows the files first.
 */
json_t *library_list(const Access *access, GError **error);

/* Keeps a report of problem_check.h, for the list's `check`. */
bool library_store_check(Site *site, const char *id, const json_t *report, GError **error);

/*
 * The ids that catalogue_pick gives, without the problems that a contest has or that are open.
 * It adds those to `filter.used`, which must free its keys.
 */
json_t *library_pick(Site *site, CatalogueFilter filter, unsigned count, GError **error);

bool library_set_hidden(Site *site, const char *id, bool is_hidden, GError **error);

/* Within a transaction: moves a problem's files, if the site has any, to problems/.old. */
bool library_set_files_aside(const Site *site, const char *id, GError **error);

/* Refuses a problem that is bundled, that a contest has, or that members have submitted to. */
bool library_remove(Site *site, const char *id, GError **error);
