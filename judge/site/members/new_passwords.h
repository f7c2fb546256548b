/* Making new passwords for members, to be printed. */
#pragma once

#include "site/site.h"

/* Hashing is slow, so a page asks for more in several requests. */
enum { NEW_PASSWORDS_AT_ONCE = 25 };

/*
 * For each id of the JSON array `ids`, {name, username, team_name, password}. It changes all of
 * them or none, and ends their logins.
 */
json_t *new_passwords_make(Site *site, const json_t *ids, GError **error);
