#include "site/logins.h"

#include "site/accounts.h"
#include "site/clock.h"
#include "site/passwords.h"
#include "site/rate_limit.h"

/* A whole room may share one address, and a stranger must not lock an account's owner out. */
enum { FAILURES_PER_ACCOUNT = 10, FAILURES_PER_ADDRESS = 1000, TOKEN_CHARS = 40 };

#define FAILURES "failed logins"

/* HTTP Basic sends the password with every request, so one that has passed is known at once. */
static bool is_known(const Account *account, const char *password)
{
    const char *secret = account ? account_secret(account) : NULL;
    if (!secret) {
        return false;
    }
    if (account->listed_password) {
        return secrets_equal(secret, password);
    }
    g_autofree char *digest = secrets_digest(secret, password);
    return account->known_digest && secrets_equal(account->known_digest, digest);
}

static bool passes_slow_check(ContestState *hall, Account *account, const char *password)
{
    if (!account || account->is_disabled || !account->password_hash) {
        return false;
    }
    g_autofree char *hash = g_strdup(account->password_hash);
    g_mutex_unlock(&hall->lock);
    bool passes = secrets_verify(hash, password);
    g_mutex_lock(&hall->lock);
    if (passes) {
        g_free(account->known_digest);
        account->known_digest = secrets_digest(hash, password);
    }
    return passes && is_known(account, password);
}

/* Each attempt counts as a failure until it has passed, so that many at once gain nothing. */
Account *logins_check_password(ContestState *hall, const char *address, const char *username,
                               const char *password, GError **error)
{
    Account *account = accounts_find(hall, username);
    g_autofree char *who = g_strjoin(" ", address, account ? account->username : "", NULL);
    if (!throttle_take(hall, FAILURES, who, FAILURES_PER_ACCOUNT, error)) {
        return NULL;
    }
    if (!throttle_take(hall, FAILURES, address, FAILURES_PER_ADDRESS, error)) {
        throttle_return(hall, FAILURES, who);
        return NULL;
    }
    if (!is_known(account, password) && !passes_slow_check(hall, account, password)) {
        refuse(error, REFUSED_ANONYMOUS, "the username or the password is wrong");
        return NULL;
    }
    throttle_return(hall, FAILURES, who);
    throttle_return(hall, FAILURES, address);
    return account;
}

static gint64 oldest_login_ms(void)
{
    return clock_now_ms() - LOGIN_DAYS * G_TIME_SPAN_DAY / 1000;
}

/* A cookie begins with its account's id. */
static Account *account_of(const ContestState *hall, const char *cookie)
{
    return cookie ? contest_state_item(hall->accounts, g_ascii_strtoll(cookie, NULL, 10)) : NULL;
}

static char *digest_cookie(const ContestState *hall, const char *cookie)
{
    const Account *account = account_of(hall, cookie);
    const char *secret = account ? account_secret(account) : NULL;
    return secret ? secrets_digest(secret, cookie) : NULL;
}

char *logins_begin(ContestState *hall, const Account *account, GError **error)
{
    g_autofree char *token = secrets_random(TOKEN_CHARS);
    g_autofree char *cookie = g_strdup_printf("%" G_GINT64_FORMAT "-%s", account->id, token);
    g_autofree char *digest = digest_cookie(hall, cookie);
    return store_change(hall->store, error, "INSERT INTO logins VALUES (?, ?)", "si", digest,
                        clock_now_ms())
               ? g_steal_pointer(&cookie)
               : NULL;
}

bool logins_end(ContestState *hall, const char *cookie, GError **error)
{
    g_autofree char *digest = digest_cookie(hall, cookie);
    return !digest ||
           store_change(hall->store, error, "DELETE FROM logins WHERE digest = ? OR time_ms < ?",
                        "si", digest, oldest_login_ms());
}

Account *logins_check_cookie(ContestState *hall, const char *cookie)
{
    g_autofree char *digest = digest_cookie(hall, cookie);
    if (!digest) {
        return NULL;
    }
    g_autoptr(Rows) rows =
        store_select(hall->store, NULL, "SELECT 1 FROM logins WHERE digest = ? AND time_ms >= ?",
                     "si", digest, oldest_login_ms());
    return store_next(rows, NULL) ? account_of(hall, cookie) : NULL;
}
