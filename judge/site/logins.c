#include "site/logins.h"

#include "site/accounts.h"
#include "site/clock.h"
#include "site/passwords.h"
#include "site/rate_limit.h"

/*
 * Failures for an account count for each address apart, so that a stranger cannot lock its owner
 * out. The limit for an address is high, since a whole room may share one.
 */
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
        return passwords_equal(secret, password);
    }
    g_autofree char *digest = passwords_digest(secret, password);
    return account->known_digest && passwords_equal(account->known_digest, digest);
}

static bool passes_slow_check(ContestState *state, Account *account, const char *password)
{
    if (!account || account->is_disabled || !account->password_hash) {
        return false;
    }
    g_autofree char *hash = g_strdup(account->password_hash);
    g_mutex_unlock(&state->lock);
    bool passes = passwords_verify(hash, password);
    g_mutex_lock(&state->lock);
    if (passes) {
        g_free(account->known_digest);
        account->known_digest = passwords_digest(hash, password);
    }
    return passes && is_known(account, password);
}

/* Each attempt counts as a failure until it has passed, so parallel guesses are limited too. */
Account *logins_check_password(ContestState *state, const char *address, const char *username,
                               const char *password, GError **error)
{
    Account *account = accounts_find(state, username);
    g_autofree char *who = g_strjoin(" ", address, account ? account->username : "", NULL);
    if (!rate_limit_take(state->rate_limits, FAILURES, who, FAILURES_PER_ACCOUNT, error)) {
        return NULL;
    }
    if (!rate_limit_take(state->rate_limits, FAILURES, address, FAILURES_PER_ADDRESS, error)) {
        rate_limit_give_back(state->rate_limits, FAILURES, who);
        return NULL;
    }
    if (!is_known(account, password) && !passes_slow_check(state, account, password)) {
        refusal_set(error, REFUSED_UNAUTHORIZED, "the username or the password is wrong");
        return NULL;
    }
    rate_limit_give_back(state->rate_limits, FAILURES, who);
    rate_limit_give_back(state->rate_limits, FAILURES, address);
    return account;
}

static gint64 oldest_login_ms(void)
{
    return clock_now_ms() - LOGIN_DAYS * G_TIME_SPAN_DAY / 1000;
}

/* A cookie begins with its account's id. */
static Account *account_of(const ContestState *state, const char *cookie)
{
    return cookie ? contest_state_item(state->accounts, g_ascii_strtoll(cookie, NULL, 10)) : NULL;
}

static char *digest_cookie(const ContestState *state, const char *cookie)
{
    const Account *account = account_of(state, cookie);
    if (!account || !account_secret(account)) {
        return NULL;
    }
    return passwords_digest(account_secret(account), cookie);
}

char *logins_begin(ContestState *state, const Account *account, GError **error)
{
    g_autofree char *token = passwords_random(TOKEN_CHARS);
    g_autofree char *cookie = g_strdup_printf("%" G_GINT64_FORMAT "-%s", account->id, token);
    g_autofree char *digest = digest_cookie(state, cookie);
    if (!store_change(state->store, error, "INSERT INTO logins VALUES (?, ?)", "si", digest,
                      clock_now_ms())) {
        return NULL;
    }
    return g_steal_pointer(&cookie);
}

bool logins_end(ContestState *state, const char *cookie, GError **error)
{
    g_autofree char *digest = digest_cookie(state, cookie);
    if (!digest) {
        return true;
    }
    return store_change(state->store, error, "DELETE FROM logins WHERE digest = ? OR time_ms < ?",
                        "si", digest, oldest_login_ms());
}

Account *logins_check_cookie(ContestState *state, const char *cookie)
{
    g_autofree char *digest = digest_cookie(state, cookie);
    if (!digest) {
        return NULL;
    }
    g_autoptr(StoreRows) rows =
        store_select(state->store, NULL, "SELECT 1 FROM logins WHERE digest = ? AND time_ms >= ?",
                     "si", digest, oldest_login_ms());
    return store_next(rows, NULL) ? account_of(state, cookie) : NULL;
}
