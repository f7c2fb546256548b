#include "site/api/routes.h"

#include "site/clock.h"
#include "site/logins.h"

#define CONTEST_PATH "/api/contests/*"

static bool path_matches(const char *pattern, const char *path, char **captures)
{
    while (*pattern) {
        if (*pattern != '*') {
            if (*pattern++ != *path++) {
                return false;
            }
            continue;
        }
        size_t stars = strspn(pattern, "*");
        size_t length = stars == 2 ? strlen(path) : strcspn(path, "/");
        if (length == 0) {
            return false;
        }
        if (captures) {
            *captures++ = g_strndup(path, length);
        }
        pattern += stars;
        path += length;
    }
    return !*path || strcmp(path, "/") == 0;
}

static const Route *find_route(const char *method, const char *path, GError **error)
{
    static const Route *const TABLES[] = {PAGE_ROUTES,          LOGIN_ROUTES,      PROBLEM_ROUTES,
                                          CLARIFICATION_ROUTES, SUBMISSION_ROUTES, HOST_ROUTES,
                                          CLICS_ROUTES};
    bool is_known = false;
    for (size_t index = 0; index < G_N_ELEMENTS(TABLES); index++) {
        for (const Route *route = TABLES[index]; route->path; route++) {
            bool has_path = path_matches(route->path, path, NULL);
            if (has_path && strcmp(route->method, method) == 0) {
                return route;
            }
            is_known = is_known || has_path;
        }
    }
    if (is_known) {
        refusal_set(error, REFUSED_METHOD, "there is no such method here");
    } else {
        refusal_set(error, REFUSED_NOT_FOUND, "there is no such page");
    }
    return NULL;
}

/* A browser names the site that made it send anything but a GET. Other clients name none. */
static bool check_origin(const HttpRequest *request, GError **error)
{
    const char *origin = request_header(request, "Origin");
    if (!origin) {
        return true;
    }
    const char *separator = strstr(origin, "://");
    if (!separator || g_strcmp0(separator + strlen("://"), request_header(request, "Host")) != 0) {
        return refusal_set(error, REFUSED_FORBIDDEN, "the request came from another site");
    }
    return true;
}

static bool identify(HttpRequest *request, GError **error)
{
    char *password = NULL;
    char *username = MHD_basic_auth_get_username_password(request->connection, &password);
    if (!username) {
        request->viewer = logins_check_cookie(request->state, request_cookie(request));
        return true;
    }
    request->viewer =
        logins_check_password(request->state, request->address, username, password ?: "", error);
    MHD_free(username);
    MHD_free(password);
    return request->viewer != NULL;
}

static bool check_audience(const HttpRequest *request, const Route *route, GError **error)
{
    if (route->audience != FOR_ANYONE && !request->viewer) {
        return refusal_set(error, REFUSED_UNAUTHORIZED, "log in first");
    }
    if (route->audience == FOR_HOSTS && !request->viewer->is_host) {
        return refusal_set(error, REFUSED_FORBIDDEN, "that is for the host");
    }
    if (g_str_has_prefix(route->path, CONTEST_PATH) &&
        g_strcmp0(request->captures[0], request->state->config->id) != 0) {
        return refusal_set(error, REFUSED_NOT_FOUND, "there is no such contest");
    }
    return true;
}

const Route *routes_admit(HttpRequest *request, const char *method, const char *path,
                          GError **error)
{
    bool only_reads = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    const Route *route = find_route(only_reads ? "GET" : method, path, error);
    if (!route) {
        return NULL;
    }
    path_matches(route->path, path, request->captures);
    if (!only_reads && !check_origin(request, error)) {
        return NULL;
    }
    if (!identify(request, error) || !check_audience(request, route, error)) {
        return NULL;
    }
    if (request->viewer) {
        request->secret = g_strdup(account_secret(request->viewer));
    }
    return route;
}

/* The tick announces a start or a freeze before anything that is done after it. */
json_t *routes_run(HttpRequest *request, const Route *route, GError **error)
{
    if (request->viewer && g_strcmp0(account_secret(request->viewer), request->secret) != 0) {
        refusal_set(error, REFUSED_UNAUTHORIZED, "log in again");
        return NULL;
    }
    clock_tick(request->state);
    return route->handler(request, error);
}
