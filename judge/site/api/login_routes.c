/* The pages' routes for logging in, signing up and logging out. */
#include "site/api/routes.h"
#include "site/course/course_people.h"
#include "site/members/logins.h"
#include "site/members/members.h"

/* In a minute. */
enum { SIGNUPS_PER_ADDRESS = 600, LOGINS_PER_ACCOUNT = 60 };

static json_t *log_in(HttpRequest *request, const Member *member, GError **error)
{
    if (!rate_limit_take(request->access.site->rate_limits, "logins", member->username,
                         LOGINS_PER_ACCOUNT, error)) {
        return NULL;
    }
    g_autofree char *cookie = logins_begin(request->access.site, member, error);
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
    g_autoptr(Member) member =
        logins_check_password(request->access.site, request->address, username, password, error);
    return member ? log_in(request, member, error) : NULL;
}

static json_t *post_signup(HttpRequest *request, GError **error)
{
    Site *site = request->access.site;
    g_autofree char *username = read_trimmed(request, "username");
    g_autofree char *name = read_trimmed(request, "name");
    MemberFields fields = {username, request_text(request, "password") ?: "",
                           .name = *name ? name : username};
    const char *code = request_text(request, "course_code");
    g_autoptr(Course) course =
        code && *code ? course_people_check_code(site, request->address, code, error) : NULL;
    if (*error) {
        return NULL;
    }
    if (!course && !access_allows_signup(&request->access)) {
        refusal_set(error, REFUSED_FORBIDDEN, "signing up is closed; ask the host for an account");
        return NULL;
    }
    if (!rate_limit_take(site->rate_limits, "sign-ups", request->address, SIGNUPS_PER_ADDRESS,
                         error)) {
        return NULL;
    }
    g_autoptr(Member) member = members_add(site, fields, error);
    if (!member || (course && !course_people_join(site, member, course, error))) {
        return NULL;
    }
    return log_in(request, member, error);
}

static json_t *post_logout(HttpRequest *request, GError **error)
{
    if (!logins_end(request->access.site, request_cookie(request), error)) {
        return NULL;
    }
    return reply_cookie(request, NULL);
}

const Route LOGIN_ROUTES[] = {
    {"POST", "/ui/login", post_login, FOR_ANYONE, 0},
    {"POST", "/ui/signup", post_signup, FOR_ANYONE, 0},
    {"POST", "/ui/logout", post_logout, FOR_ANYONE, 0},
    {0},
};
