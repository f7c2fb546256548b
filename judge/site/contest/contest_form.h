/*
 * A contest's settings as a host's form has them: the keys of contest.yaml, and under `problems`
 * the list of problems.yaml. They are read by the same code as those files.
 */
#pragma once

#include "site/contest/contest.h"

/*
 * Makes a contest or, given `old`, changes one that was made in the browser. Returns its id. It
 * loads the problems, so it is not for a worker, or within a transaction.
 */
char *contest_form_store(Site *site, const Contest *old, json_t *form, GError **error);

/* A contest's present settings. */
json_t *contest_form_view(const Contest *contest);
