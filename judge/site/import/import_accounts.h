/*
 * Deciding which member of the site each account of an imported contest is. The same username may
 * be another person, so an account is taken for a member only if both have the same password, or
 * both are hosts, or the user says so.
 */
#pragma once

#include "site/site.h"

/* As the flags of `judge import`. Each list may be NULL. */
typedef struct {
    GStrv same; /* of ACCOUNT or ACCOUNT=MEMBER */
    GStrv new;  /* of ACCOUNT=USERNAME */
    bool all_same;
} AccountChoices;

/*
 * Within a transaction, with the contest's store attached as `source`. Adds the new members, and
 * fills the table temp.member_map (old, new). Returns an object for each account, for the report.
 * `hashes` is a table of texts, in which slow work on passwords is kept for the next call.
 */
json_t *import_accounts_match(Site *site, const SiteConfig *source, AccountChoices choices,
                              GHashTable *hashes, GError **error);
