#include "site/api/routes.h"

#include "site/host_log.h"
#include "site/members/logins.h"

#define PAGES_PREFIX "/contests/"
#define CLICS_PREFIX "/api/contests/*"

static const Route *const TABLES[] = {
    PAGE_ROUTES,    LOGIN_ROUTES,      PROBLEM_ROUTES, CLARIFICATION_ROUTES, SUBMISSION_ROUTES,
    HOST_ROUTES,    MEMBER_ROUTES,     TEAM_ROUTES,    SEASON_ROUTES,        LIBRARY_ROUTES,
    CONTEST_ROUTES, BACKUP_ROUTES,     LOG_ROUTES,     RESOLVER_ROUTES,      CLICS_ROUTES,
    COURSE_ROUTES,  ASSIGNMENT_ROUTES, STUDENT_ROUTES, MARKING_ROUTES,       EXCHANGE_ROUTES,
};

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
    g_autofree char *own =
        g_strconcat(request->is_secure ? "https://" : "http://", request->authority, NULL);
    if (!request->authority || strcmp(origin, own) != 0) {
        return refusal_set(error, REFUSED_FORBIDDEN,
                           "the request came from another site, or through a proxy that does not "
                           "pass on the Host header");
    }
    return true;
}

static bool identify(HttpRequest *request, GError **error)
{
    Access *access = &request->access;
    char *password = NULL;
    char *username = MHD_basic_auth_get_username_password(request->connection, &password);
    if (username) {
        access->viewer =
            logins_check_password(access->site, request->address, username, password ?: "", error);
    } else {
        access->viewer = logins_check_cookie(access->site, request_cookie(request), error);
    }
    MHD_free(username);
    MHD_free(password);
    return !*error;
}

static bool check_audience(const Access *access, const Route *route, GError **error)
{
    if (route->audience != FOR_ANYONE && !access->viewer) {
        return refusal_set(error, REFUSED_UNAUTHORIZED, "log in first");
    }
    if (route->audience == FOR_HOSTS && !access->viewer->is_host) {
        return refusal_set(error, REFUSED_FORBIDDEN, "that is for the host");
    }
    return true;
}

static bool enter_course(HttpRequest *request, const Route *route, GError **error)
{
    CourseAccess *access = &request->course_access;
    if (route->audience < FOR_COURSE) {
        return true;
    }
    access->site = request->access.site;
    access->now_ms = request->access.now_ms;
    access->viewer = request->access.viewer;
    if (!course_access_enter(access, request->captures[0], error)) {
        return false;
    }
    if (route->audience == FOR_TEACHERS && access->role != COURSE_TEACHER) {
        return refusal_set(error, REFUSED_FORBIDDEN, "that is for the teacher");
    }
    if (route->audience == FOR_STAFF && !course_access_is_staff(access)) {
        return refusal_set(error, REFUSED_FORBIDDEN, "that is for the teacher and assistants");
    }
    if (!g_str_has_prefix(route->path, ASSIGNMENT_PATH) ||
        (route->flags & ROUTE_MAKES_ASSIGNMENT)) {
        return true;
    }
    return course_access_enter_assignment(access, request->captures[1], error);
}

/* `id` is the one that the path names, or NULL. */
static bool enter_contest(Access *access, const Route *route, const char *id, GError **error)
{
    Site *site = access->site;
    if (((route->flags & ROUTE_FOR_SITES) || route->audience >= FOR_COURSE) && site->only_contest) {
        return refusal_set(error, REFUSED_NOT_FOUND, "this server has one contest, and no site");
    }
    if (id) {
        return access_enter(access, contest_find(site, id, error), error);
    }
    if (site->only_contest) {
        return access_enter(access, contest_read(site, site->only_contest, error), error);
    }
    if (route->flags & ROUTE_IN_CONTEST) {
        return refusal_set(error, REFUSED_NOT_FOUND, "that is under " PAGES_PREFIX "ID");
    }
    return true;
}

/* Sets `*id` if the path is of a contest's pages, and returns the rest of it. */
static const char *split_path(const char *path, char **id)
{
    if (!g_str_has_prefix(path, PAGES_PREFIX)) {
        return path;
    }
    const char *start = path + strlen(PAGES_PREFIX);
    const char *rest = strchr(start, '/');
    if (!rest) {
        return path;
    }
    *id = g_strndup(start, rest - start);
    return rest;
}

const Route *routes_admit(HttpRequest *request, const char *method, const char *whole_path,
                          GError **error)
{
    g_autofree char *contest_id = NULL;
    const char *path = split_path(whole_path, &contest_id);
    bool only_reads = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0;
    const Route *route = find_route(only_reads ? "GET" : method, path, error);
    if (!route) {
        return NULL;
    }
    path_matches(route->path, path, request->captures);
    if (route->flags & ROUTE_IS_STATIC) {
        return route;
    }
    if (!only_reads && !check_origin(request, error)) {
        return NULL;
    }
    if (!identify(request, error) || !check_audience(&request->access, route, error)) {
        return NULL;
    }
    const char *id =
        g_str_has_prefix(route->path, CLICS_PREFIX) ? request->captures[0] : contest_id;
    if (!enter_contest(&request->access, route, id, error) ||
        !enter_course(request, route, error)) {
        return NULL;
    }
    return route;
}

static char *name_action(const HttpRequest *request, const Route *route)
{
    GString *action = g_string_new(route->path);
    g_string_replace(action, "/ui/host/", "", 1);
    g_string_replace(action, "/ui/", "", 1);
    for (size_t index = 0; index < MAX_CAPTURES && request->captures[index]; index++) {
        g_string_replace(action, "*", request->captures[index], 1);
    }
    return g_string_free(action, FALSE);
}

json_t *routes_run(HttpRequest *request, const Route *route, GError **error)
{
    /* A body can be slow to come, and the clock, the login or the role may change meanwhile. */
    bool has_body = request_header(request, "Transfer-Encoding") ||
                    g_strcmp0(request_header(request, "Content-Length") ?: "0", "0") != 0;
    if (has_body &&
        (!access_refresh(&request->access, error) ||
         !check_audience(&request->access, route, error) || !enter_course(request, route, error))) {
        return NULL;
    }
    GMutex *listing_lock = &request->access.site->listing_lock;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED =
        (route->flags & ROUTE_IS_LONG_LIST) ? g_mutex_locker_new(listing_lock) : NULL;
    json_t *reply = route->handler(request, error);
    bool only_reads = strcmp(route->method, "GET") == 0 || (route->flags & ROUTE_ONLY_READS);
    if (reply && route->audience == FOR_HOSTS && !only_reads) {
        g_autofree char *action = name_action(request, route);
        host_log_add(&request->access, action, request->body);
    }
    return reply;
}
