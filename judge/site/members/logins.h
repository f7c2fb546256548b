/* Knowing who is asking: by a password, or by the cookie that one was exchanged for. */
#pragma once

#include "site/members/member.h"

enum { LOGIN_DAYS = 30 };

/* HTTP Basic sends the password with every request, so those that have passed are remembered. */
typedef struct KnownPasswords KnownPasswords;

KnownPasswords *logins_known_passwords_new(void);
void logins_known_passwords_free(KnownPasswords *known);

/* `address` is the client's, for the limits on failures. */
Member *logins_check_password(Site *site, const char *address, const char *username,
                              const char *password, GError **error);

/* Returns the cookie's value. */
char *logins_begin(Site *site, const Member *member, GError **error);
bool logins_end(Site *site, const char *cookie, GError **error);

/* NULL if `cookie` is NULL, or is of no login that still holds. */
Member *logins_check_cookie(Site *site, const char *cookie, GError **error);
