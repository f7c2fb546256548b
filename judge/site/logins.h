/* Knowing who is asking: by a password, or by the cookie that one was exchanged for. */
#pragma once

#include "site/contest_state.h"

enum { LOGIN_DAYS = 30 };

/* Lets go of the lock for the slow check. `address` is the client's, for the limits on failures. */
Account *logins_check_password(ContestState *state, const char *address, const char *username,
                               const char *password, GError **error);

/* Returns the cookie's value. */
char *logins_begin(ContestState *state, const Account *account, GError **error);
bool logins_end(ContestState *state, const char *cookie, GError **error);

/* NULL if `cookie` is NULL, or is of no login that still holds. */
Account *logins_check_cookie(ContestState *state, const char *cookie);
