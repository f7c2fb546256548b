/* The pages' routes for logging in, signing up and logging out. */
#include "site/accounts.h"
#include "site/api/routes.h"
#include "site/logins.h"

/* In a minute. */
enum { SIGNUPS_PER_ADDRESS = 600, LOGINS_PER_ACCOUNT = 60 };

static json_t *log_in(HttpRequest *request, const Account *account, GError **error)
{
    if (!rate_limit_take(request->state->rate_limits, "logins", account->username,
                         LOGINS_PER_ACCOUNT, error)) {
        return NULL;
    }
    g_autofree char *cookie = logins_begin(request->state, account, error);
    return cookie ? reply_cookie(request, cookie) : NULL;
}

/* Phones put a space after a word that they complete. */
static char *read_trimmed(const HttpRequest *request, const char *key)
{
    return g_strstrip(g_strdup(request_text(request, key) ?: ""));
}

static json_t *post_login(HttpRequest *request, GError **error)
{
    g_autofree char *username = read_trimmed(request, "username");
    const char *password = request_text(request, "password") ?: "";
    const Account *account =
        logins_check_password(request->state, request->address, username, password, error);
    return account ? log_in(request, account, error) : NULL;
}

static json_t *post_signup(HttpRequest *request, GError **error)
{
    ContestState *state = request->state;
    g_autofree char *username = read_trimmed(request, "username");
    g_autofree char *name = read_trimmed(request, "name");
    AccountFields fields = {username, request_text(request, "password") ?: "",
                            .name = *name ? name : username};
    if (!state->config->allows_signup || state->clock.finalized_ms) {
        refusal_set(error, REFUSED_FORBIDDEN, "signing up is closed; ask the host for an account");
        return NULL;
    }
    if (!rate_limit_take(state->rate_limits, "sign-ups", request->address, SIGNUPS_PER_ADDRESS,
                         error)) {
        return NULL;
    }
    const Account *account = accounts_add(state, fields, error);
    return account ? log_in(request, account, error) : NULL;
}

static json_t *post_logout(HttpRequest *request, GError **error)
{
    if (!logins_end(request->state, request_cookie(request), error)) {
        return NULL;
    }
    return reply_cookie(request, NULL);
}

const Route LOGIN_ROUTES[] = {
    {"POST", "/ui/login", post_login, FOR_ANYONE, false},
    {"POST", "/ui/signup", post_signup, FOR_ANYONE, false},
    {"POST", "/ui/logout", post_logout, FOR_ANYONE, false},
    {0},
};
