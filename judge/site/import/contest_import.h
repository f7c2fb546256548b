/*
 * Copying a contest's folder, with all that has happened in it, into a site: all or nothing. It is
 * rehearsed on a copy of the site's store, so a server is paused only for an import that works.
 */
#pragma once

#include "site/import/import_accounts.h"

typedef struct {
    const char *contest_folder;
    const char *site_folder;
    const Languages *languages;
    const char *id; /* NULL for the contest's own */
    AccountChoices choices;
    bool is_dry_run; /* stop after the rehearsal */
} ImportOptions;

/* The report: `contest`, `submissions`, `accounts` and `problems`. Needs passwords_init. */
json_t *contest_import_run(const ImportOptions *options, GError **error);
