/* The pages' routes by which a host keeps a site's problems. */
#include "site/api/routes.h"
#include "site/contest/config/problems_yaml.h"
#include "site/library/library.h"
#include "site/library/problem_check.h"
#include "site/library/problem_upload.h"
#include "site/problem_cache.h"

static json_t *get_library(HttpRequest *request, GError **error)
{
    return library_list(&request->access, error);
}

/* `without` has the ids that the form has already, with commas between them. */
static json_t *get_pick(HttpRequest *request, GError **error)
{
    static const Range COUNT = {1, 26, "a number of problems"};
    double count = 0;
    if (!setting_parse_number(request_argument(request, "count") ?: "", COUNT, &count)) {
        refusal_set(error, REFUSED_BAD_REQUEST, "pick from 1 to %.0f problems", COUNT.most);
        return NULL;
    }
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) without = g_strsplit(request_argument(request, "without") ?: "", ",", -1);
    for (char **id = without; *id; id++) {
        g_hash_table_add(used, g_strdup(*id));
    }
    g_auto(GStrv) topics = g_strsplit(request_argument(request, "topic") ?: "", ",", -1);
    CatalogueFilter filter = {.topics = topics, .used = used};
    if (!catalogue_parse_difficulty(request_argument(request, "difficulty") ?: "1-5", &filter,
                                    error)) {
        return NULL;
    }
    return library_pick(request->access.site, filter, (unsigned)count, error);
}

static json_t *post_upload(HttpRequest *request, GError **error)
{
    g_autofree char *file_name = request_file_name(request);
    ProblemUpload upload = {
        .id = request->captures[0],
        .file_name = file_name,
        .archive = request->archive,
        .may_replace = request_switch(request, "replace"),
        .accepts_errors = request_switch(request, "anyway"),
    };
    json_t *reply = problem_upload_store(request->access.site, &upload, error);
    /* For the log. */
    json_object_set(request->body, "is_stored", json_object_get(reply, "is_stored"));
    return reply;
}

/* Enters the library, and finds the problem that the path names. */
static const ContestProblem *find_named(HttpRequest *request, GError **error)
{
    Access *access = &request->access;
    if (!access_enter(access, contest_find(access->site, LIBRARY_CONTEST_ID, error), error)) {
        return NULL;
    }
    return access_find_problem(access, request->captures[0], error);
}

/* Files that have passed are loaded, or contests would go on with those from before an edit. */
static json_t *post_check(HttpRequest *request, GError **error)
{
    Site *site = request->access.site;
    const ContestProblem *problem = find_named(request, error);
    if (!problem) {
        return NULL;
    }
    g_autofree char *path = problems_yaml_locate(site->config->folder, problem->id);
    g_autoptr(ProblemLocation) location = find_problem(path ?: problem->id, error);
    json_auto_t *report = location ? problem_check_run(site, location) : NULL;
    if (!report || !library_store_check(site, problem->id, report, error)) {
        return NULL;
    }
    bool has_passed = json_is_true(json_object_get(report, "passed"));
    if (has_passed && !problem_cache_follow_library(site, problem->id, error)) {
        return NULL;
    }
    return json_incref(report);
}

static json_t *post_open(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    const ContestProblem *problem = find_named(request, error);
    g_autoptr(ProblemVersion) version =
        problem ? problem_cache_get(access->site, access->contest, problem, error) : NULL;
    if (!version || !library_set_hidden(access->site, problem->id, false, error)) {
        return NULL;
    }
    return json_object();
}

static json_t *post_hide(HttpRequest *request, GError **error)
{
    const ContestProblem *problem = find_named(request, error);
    if (!problem || !library_set_hidden(request->access.site, problem->id, true, error)) {
        return NULL;
    }
    return json_object();
}

static json_t *post_remove(HttpRequest *request, GError **error)
{
    const ContestProblem *problem = find_named(request, error);
    Site *site = request->access.site;
    if (!problem || !library_remove(site, problem->id, error) ||
        !problem_cache_follow_library(site, problem->id, error)) {
        return NULL;
    }
    return json_object();
}

const Route LIBRARY_ROUTES[] = {
    {"GET", "/ui/host/library", get_library, FOR_HOSTS, ROUTE_FOR_SITES},
    {"GET", "/ui/host/library/pick", get_pick, FOR_HOSTS, ROUTE_FOR_SITES},
    {"POST", "/ui/host/library/*/upload", post_upload, FOR_HOSTS,
     ROUTE_FOR_SITES | ROUTE_TAKES_ARCHIVE},
    {"POST", "/ui/host/library/*/check", post_check, FOR_HOSTS, ROUTE_FOR_SITES},
    {"POST", "/ui/host/library/*/open", post_open, FOR_HOSTS, ROUTE_FOR_SITES},
    {"POST", "/ui/host/library/*/hide", post_hide, FOR_HOSTS, ROUTE_FOR_SITES},
    {"POST", "/ui/host/library/*/remove", post_remove, FOR_HOSTS, ROUTE_FOR_SITES},
    {0},
};
