/*
 * Copying a contest's rows into a site's store. Each call is within a transaction, with the
 * contest's store attached as `source`.
 */
#pragma once

#include "site/site.h"

/* Refuses a contest that the site has already, under any id, and an `id` that is taken. */
bool import_rows_check_new(Site *site, const char *id, GError **error);

/* Needs temp.member_map, of import_accounts.h. `problems` is of ImportedProblem. */
bool import_rows_copy(Site *site, const char *id, const GPtrArray *problems, GError **error);
