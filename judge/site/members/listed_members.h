/* The members that the accounts' file lists. */
#pragma once

#include "site/site.h"

/*
 * At the start, within a transaction: writes them to the store, in place of any members with their
 * usernames, and keeps their passwords in memory. Fails with JUDGE_ERROR_INPUT if one who has
 * submitted has left the file, since that is most often a changed username.
 */
bool listed_members_store(Site *site, GError **error);
