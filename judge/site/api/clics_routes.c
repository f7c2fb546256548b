/* The CLICS Contest API 2023-06, under /api. */
#include "base/yaml/setting.h"
#include "site/api/clics_objects.h"
#include "site/api/contest_export.h"
#include "site/api/event_feed.h"
#include "site/api/routes.h"
#include "site/api/uploaded_program.h"
#include "site/clarification.h"
#include "site/clock.h"
#include "site/contest/clics_time.h"
#include "site/contest_submission.h"
#include "site/scoreboard_cache.h"

enum { MAX_WAIT_SECONDS = 60 };

static json_t *get_version(HttpRequest *request G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return json_pack("{ss ss s{ss}}", "version", "2023-06", "version_url",
                     "https://ccs-specs.icpc.io/2023-06/contest_api", "provider", "name", "judge");
}

static json_t *get_contest(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    return clics_objects_contest(request->state);
}

static json_t *get_contests(HttpRequest *request, GError **error)
{
    return json_pack("[o]", get_contest(request, error));
}

static json_t *get_state(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    return clics_objects_state(request->state);
}

static void add_endpoint(json_t *endpoints, const char *type, const char *properties)
{
    g_auto(GStrv) words = setting_split(properties);
    json_t *list = json_array();
    for (char **word = words; *word; word++) {
        json_array_append_new(list, json_string(*word));
    }
    json_array_append_new(endpoints, json_pack("{ss so}", "type", type, "properties", list));
}

static json_t *get_access(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    json_t *endpoints = json_array();
    add_endpoint(endpoints, "contest",
                 "id name formal_name shortname start_time duration scoreboard_freeze_duration "
                 "scoreboard_type penalty_time");
    for (const ClicsCollection *const *each = CLICS_COLLECTIONS; *each; each++) {
        add_endpoint(endpoints, (*each)->name, (*each)->properties);
    }
    add_endpoint(endpoints, "state", "started frozen ended thawed finalized end_of_updates");
    add_endpoint(endpoints, "scoreboard", "time contest_time state rows");
    add_endpoint(endpoints, "event-feed", "type id data token");
    bool is_team = request->viewer && !request->viewer->is_host;
    return json_pack("{so so}", "capabilities",
                     is_team ? json_pack("[ss]", "team_submit", "team_clar") : json_array(),
                     "endpoints", endpoints);
}

static json_t *get_account(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    const Account *account = request->viewer;
    return json_pack("{ss ss ss ss ss?}", "id", account->username, "username", account->username,
                     "name", account->name, "type", account->is_host ? "admin" : "team", "team_id",
                     account->team->id);
}

/* The rows are cached as text, which is put into the reply without being parsed again. */
static json_t *get_scoreboard(HttpRequest *request, GError **error)
{
    if (request_argument(request, "group_id")) {
        refusal_set(error, REFUSED_BAD_REQUEST, "this contest has no groups");
        return NULL;
    }
    ContestState *state = request->state;
    gint64 now_ms = clock_now_ms();
    bool is_full = account_is_host(request->viewer) &&
                   g_strcmp0(request_argument(request, "public"), "true") != 0;
    json_auto_t *head = json_pack(
        "{so so so}", "time", clics_time_from_moment(now_ms), "contest_time",
        clics_time_from_span(clock_contest_ms(state, now_ms)), "state", clics_objects_state(state));
    g_autofree char *members = json_dumps(head, JSON_COMPACT | JSON_EMBED);
    size_t size = 0;
    const char *rows =
        g_bytes_get_data(scoreboard_cache_text(state, SCOREBOARD_FOR_CLICS, is_full), &size);
    char *text = g_strdup_printf("{%s,\"rows\":%.*s}", members, (int)size, rows);
    g_autoptr(GBytes) content = g_bytes_new_take(text, strlen(text));
    return reply_bytes(request, content, "application/json");
}

static const ClicsCollection *find_collection(const HttpRequest *request, GError **error)
{
    for (const ClicsCollection *const *each = CLICS_COLLECTIONS; *each; each++) {
        if (strcmp((*each)->name, request->captures[1]) == 0) {
            return *each;
        }
    }
    refusal_set(error, REFUSED_NOT_FOUND, "there is no such endpoint");
    return NULL;
}

/* Each property that is an id can be asked for; an empty value asks for null. */
static bool passes_filters(const HttpRequest *request, json_t *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        const char *wanted = g_str_has_suffix(key, "_id") ? request_argument(request, key) : NULL;
        if (wanted && strcmp(wanted, json_string_value(value) ?: "") != 0) {
            return false;
        }
    }
    return object != NULL;
}

/* Beyond CLICS: it can wait for one submission's judgement, and tell the team more of it. */
static json_t *await_judgement(HttpRequest *request, const ContestSubmission *submission,
                               GError **error)
{
    ContestState *state = request->state;
    guint64 seconds = g_ascii_strtoull(request_argument(request, "wait") ?: "", NULL, 10);
    gint64 deadline_us =
        g_get_monotonic_time() + (gint64)MIN(seconds, MAX_WAIT_SECONDS) * G_TIME_SPAN_SECOND;
    while (submission->code == VERDICT_NOT_RUN &&
           contest_state_wait_as(state, request->viewer, deadline_us)) {
    }
    json_auto_t *details = contest_submission_read_details(state, submission, error);
    if (!details) {
        return NULL;
    }
    json_t *shown = json_object_get(details, "shown");
    json_auto_t *judgement = CLICS_JUDGEMENTS.view(state, submission->id - 1, request->viewer);
    json_object_set(judgement, "message", json_object_get(shown, "message"));
    json_object_set(judgement, "compile_log", json_object_get(shown, "log"));
    return json_pack("[O*]", judgement);
}

static json_t *get_collection(HttpRequest *request, GError **error)
{
    const ContestState *state = request->state;
    const ClicsCollection *collection = find_collection(request, error);
    if (!collection) {
        return NULL;
    }
    if (collection == &CLICS_JUDGEMENTS && request_argument(request, "wait")) {
        gint64 id = g_ascii_strtoll(request_argument(request, "submission_id") ?: "", NULL, 10);
        const ContestSubmission *submission =
            contest_submission_find_open(state, id, request->viewer, error);
        return submission ? await_judgement(request, submission, error) : NULL;
    }
    json_t *list = json_array();
    for (size_t index = 0; index < collection->count(state); index++) {
        json_auto_t *object = collection->view(state, index, request->viewer);
        if (passes_filters(request, object)) {
            json_array_append(list, object);
        }
    }
    return list;
}

static json_t *get_object(HttpRequest *request, GError **error)
{
    const ClicsCollection *collection = find_collection(request, error);
    if (!collection) {
        return NULL;
    }
    const char *id = request->captures[2];
    size_t first = 0;
    size_t end = collection->count(request->state);
    if (collection->is_numbered) {
        first = g_ascii_strtoull(id, NULL, 10) - 1;
        end = MIN(end, first + 1);
    }
    for (size_t index = first; index < end; index++) {
        json_auto_t *object = collection->view(request->state, index, request->viewer);
        if (g_strcmp0(json_string_value(json_object_get(object, "id")), id) == 0) {
            return json_incref(object);
        }
    }
    refusal_set(error, REFUSED_NOT_FOUND, "there is no such object");
    return NULL;
}

static json_t *get_files(HttpRequest *request, GError **error)
{
    const ContestSubmission *submission = contest_submission_find_open(
        request->state, request_id(request, 1), request->viewer, error);
    if (!submission) {
        return NULL;
    }
    g_autoptr(GBytes) zip = contest_export_submission_files(request->state, submission, error);
    return zip ? reply_download(request, zip, "files.zip") : NULL;
}

/* `key` is the property that may name the team. */
static bool check_from_team(const HttpRequest *request, const char *key, GError **error)
{
    static const char *const SET_BY_SERVER[] = {"id", "time", "contest_time", "to_team_id",
                                                "reply_to_id"};
    const char *own = request->viewer->team->id;
    if (!own || (request_has(request, key) && g_strcmp0(request_text(request, key), own) != 0)) {
        return refusal_set(error, REFUSED_FORBIDDEN, "only a team can do that, and only as itself");
    }
    for (size_t index = 0; index < G_N_ELEMENTS(SET_BY_SERVER); index++) {
        if (request_has(request, SET_BY_SERVER[index])) {
            return refusal_set(error, REFUSED_BAD_REQUEST, "a team cannot set %s; leave it out",
                               SET_BY_SERVER[index]);
        }
    }
    return true;
}

static bool check_mime(const HttpRequest *request, GError **error)
{
    const json_t *file = json_array_get(json_object_get(request->body, "files"), 0);
    const char *mime = json_string_value(json_object_get(file, "mime"));
    if (!mime || strcmp(mime, "application/zip") == 0) {
        return true;
    }
    return refusal_set(error, REFUSED_BAD_REQUEST, "the mime of the files must be application/zip");
}

static json_t *reply_created(HttpRequest *request, const ClicsCollection *collection, gint64 id)
{
    request->status = MHD_HTTP_CREATED;
    request->location = g_strdup_printf("/api/contests/%s/%s/%" G_GINT64_FORMAT,
                                        request->state->config->id, collection->name, id);
    return collection->view(request->state, id - 1, request->viewer);
}

static json_t *post_submission(HttpRequest *request, GError **error)
{
    if (!check_from_team(request, "team_id", error) || !check_mime(request, error)) {
        return NULL;
    }
    const ContestSubmission *submission = uploaded_program_submit(request, error);
    return submission ? reply_created(request, &CLICS_SUBMISSIONS, submission->id) : NULL;
}

static json_t *post_clarification(HttpRequest *request, GError **error)
{
    if (!check_from_team(request, "from_team_id", error)) {
        return NULL;
    }
    ClarificationFields fields = {request_text(request, "text") ?: "",
                                  .problem = request_text(request, "problem_id")};
    const Clarification *clarification =
        clarification_add(request->state, request->viewer, fields, error);
    return clarification ? reply_created(request, &CLICS_CLARIFICATIONS, clarification->id) : NULL;
}

/* DOMjudge's client tells its user to look here. */
static json_t *get_team_submission(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    request->status = MHD_HTTP_SEE_OTHER;
    request->location = g_strdup_printf("/#/submissions/%" G_GINT64_FORMAT, request_id(request, 0));
    return json_object();
}

const Route CLICS_ROUTES[] = {
    {"GET", "/team/submission/*", get_team_submission, FOR_ANYONE, false},
    {"GET", "/api", get_version, FOR_ANYONE, false},
    {"GET", "/api/contests", get_contests, FOR_ANYONE, false},
    {"GET", "/api/contests/*", get_contest, FOR_ANYONE, false},
    {"GET", "/api/contests/*/access", get_access, FOR_ANYONE, false},
    {"GET", "/api/contests/*/account", get_account, FOR_ACCOUNTS, false},
    {"GET", "/api/contests/*/state", get_state, FOR_ANYONE, false},
    {"GET", "/api/contests/*/scoreboard", get_scoreboard, FOR_ANYONE, false},
    {"GET", "/api/contests/*/event-feed", event_feed_reply, FOR_ANYONE, false},
    {"POST", "/api/contests/*/submissions", post_submission, FOR_ACCOUNTS, true},
    {"POST", "/api/contests/*/clarifications", post_clarification, FOR_ACCOUNTS, false},
    {"GET", "/api/contests/*/submissions/*/files", get_files, FOR_ACCOUNTS, false},
    {"GET", "/api/contests/*/*", get_collection, FOR_ANYONE, false},
    {"GET", "/api/contests/*/*/*", get_object, FOR_ANYONE, false},
    {0},
};
