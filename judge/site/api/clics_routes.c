/* The CLICS Contest API 2023-06, under /api. */
#include "base/yaml/setting.h"
#include "site/api/clics_objects.h"
#include "site/api/contest_export.h"
#include "site/api/event_feed.h"
#include "site/api/routes.h"
#include "site/api/uploaded_program.h"
#include "site/contest/clarification.h"
#include "site/contest/clics_time.h"
#include "site/contest/scoreboard_cache.h"

enum { MAX_WAIT_SECONDS = 60 };

static json_t *get_version(HttpRequest *request G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return json_pack("{ss ss s{ss}}", "version", "2023-06", "version_url",
                     "https://ccs-specs.icpc.io/2023-06/contest_api", "provider", "name", "judge");
}

static json_t *get_contest(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    return clics_objects_contest(request->access.contest);
}

static json_t *get_contests(HttpRequest *request, GError **error)
{
    g_autoptr(GPtrArray) contests = contest_list(request->access.site, NULL, error);
    if (!contests) {
        return NULL;
    }
    json_t *list = json_array();
    for (size_t index = 0; index < contests->len; index++) {
        json_array_append_new(list, clics_objects_contest(contests->pdata[index]));
    }
    return list;
}

static json_t *get_state(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    return clics_objects_state(&request->access);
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
    bool is_team = request->access.viewer && !access_is_host(&request->access);
    return json_pack("{so so}", "capabilities",
                     is_team ? json_pack("[ss]", "team_submit", "team_clar") : json_array(),
                     "endpoints", endpoints);
}

static json_t *get_account(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    const Member *member = request->access.viewer;
    const Team *team = request->access.team;
    return json_pack("{ss ss ss ss ss?}", "id", member->username, "username", member->username,
                     "name", member->name, "type", member->is_host ? "admin" : "team", "team_id",
                     team ? team->id : member->team_id);
}

/* The rows are cached as text, which is put into the reply without being parsed again. */
static json_t *get_scoreboard(HttpRequest *request, GError **error)
{
    if (request_argument(request, "group_id")) {
        refusal_set(error, REFUSED_BAD_REQUEST, "this contest has no groups");
        return NULL;
    }
    const Access *access = &request->access;
    bool is_full =
        access_is_host(access) && g_strcmp0(request_argument(request, "public"), "true") != 0;
    g_autoptr(GBytes) cached = scoreboard_cache_text(
        access, is_full ? SCOREBOARD_FULL : SCOREBOARD_PUBLIC, SCOREBOARD_FOR_CLICS, error);
    if (!cached) {
        return NULL;
    }
    json_auto_t *head =
        json_pack("{so so so}", "time", clics_time_from_moment(access->now_ms), "contest_time",
                  clics_time_from_span(clock_contest_ms(access->contest, access->now_ms)), "state",
                  clics_objects_state(access));
    g_autofree char *members = json_dumps(head, JSON_COMPACT | JSON_EMBED);
    size_t size = 0;
    const char *rows = g_bytes_get_data(cached, &size);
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

static ContestSubmission *await_verdict(const HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    Changes *changes = access->site->changes;
    gint64 id = g_ascii_strtoll(request_argument(request, "submission_id") ?: "", NULL, 10);
    guint64 seconds = g_ascii_strtoull(request_argument(request, "wait") ?: "", NULL, 10);
    gint64 deadline_us =
        g_get_monotonic_time() + (gint64)MIN(seconds, MAX_WAIT_SECONDS) * G_TIME_SPAN_SECOND;
    for (;;) {
        guint64 position = changes_position(changes);
        g_autoptr(ContestSubmission) submission = contest_submission_find_open(access, id, error);
        if (!submission || submission->code != VERDICT_NOT_RUN || changes_are_stopped(changes) ||
            g_get_monotonic_time() >= deadline_us) {
            return g_steal_pointer(&submission);
        }
        changes_wait_as(changes, submission->team_key, position, deadline_us);
    }
}

/* Beyond CLICS: it can wait for one submission's judgement, and tell the team more of it. */
static json_t *await_judgement(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    g_autoptr(ContestSubmission) submission = await_verdict(request, error);
    Disclosure disclosure = DISCLOSE_VERDICTS;
    if (!submission ||
        !access_problem_disclosure(access, submission->problem->id, &disclosure, error)) {
        return NULL;
    }
    json_auto_t *details = contest_submission_read_details(access->site, submission, error);
    if (!details) {
        return NULL;
    }
    if (submission->code == VERDICT_NOT_RUN) {
        return json_array();
    }
    json_auto_t *shown =
        contest_submission_disclose(access->contest, submission, details, disclosure);
    json_auto_t *judgement = clics_objects_read(access, &CLICS_JUDGEMENTS, submission->id, error);
    json_object_set(judgement, "message", json_object_get(shown, "message"));
    json_object_set(judgement, "compile_log", json_object_get(shown, "log"));
    return *error ? NULL : json_pack("[O*]", judgement);
}

/* A collection may be long, so it is sent a piece at a time. */
typedef struct {
    const HttpRequest *request;
    const ClicsCollection *collection;
    ClicsRange range;
    bool has_begun;
    bool has_object;
} CollectionStream;

static bool write_next_objects(void *context, GString *out, GError **error)
{
    CollectionStream *stream = context;
    if (!stream->has_begun) {
        stream->has_begun = true;
        g_string_append_c(out, '[');
    }
    if (stream->range.after >= stream->range.last) {
        g_string_append_c(out, ']');
        return false;
    }
    json_auto_t *piece = clics_objects_next_piece(&stream->request->access, stream->collection,
                                                  &stream->range, error);
    for (size_t index = 0; index < json_array_size(piece); index++) {
        json_t *object = json_array_get(piece, index);
        if (passes_filters(stream->request, object)) {
            g_autofree char *text = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15));
            g_string_append(out, stream->has_object ? "," : "");
            g_string_append(out, text);
            stream->has_object = true;
        }
    }
    return piece != NULL;
}

static json_t *get_collection(HttpRequest *request, GError **error)
{
    CollectionStream stream = {request, .collection = find_collection(request, error)};
    if (!stream.collection) {
        return NULL;
    }
    if (stream.collection == &CLICS_JUDGEMENTS && request_argument(request, "wait")) {
        return await_judgement(request, error);
    }
    if (!clics_objects_range(&request->access, stream.collection, &stream.range, error)) {
        return NULL;
    }
    return reply_stream(request, "application/json", write_next_objects,
                        g_memdup2(&stream, sizeof stream));
}

/* Those among which an object of this id would be. */
static json_t *list_candidates(const Access *access, const ClicsCollection *collection,
                               const char *id, GError **error)
{
    if (!collection->id_is_number) {
        return clics_objects_list(access, collection, error);
    }
    json_t *object = clics_objects_read(access, collection, g_ascii_strtoll(id, NULL, 10), error);
    return json_pack("[o*]", object);
}

static json_t *get_object(HttpRequest *request, GError **error)
{
    const ClicsCollection *collection = find_collection(request, error);
    if (!collection) {
        return NULL;
    }
    const char *id = request->captures[2];
    json_auto_t *candidates = list_candidates(&request->access, collection, id, error);
    for (size_t index = 0; index < json_array_size(candidates); index++) {
        json_t *object = json_array_get(candidates, index);
        if (g_strcmp0(json_string_value(json_object_get(object, "id")), id) == 0) {
            return json_incref(object);
        }
    }
    refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "there is no such object");
    return NULL;
}

static json_t *get_files(HttpRequest *request, GError **error)
{
    g_autoptr(ContestSubmission) submission =
        contest_submission_find_open(&request->access, request_id(request, 1), error);
    if (!submission) {
        return NULL;
    }
    g_autoptr(GBytes) zip =
        contest_export_submission_files(request->access.site, submission->id, error);
    return zip ? reply_download(request, zip, "files.zip") : NULL;
}

/* `key` is the property that may name the team. */
static bool check_from_team(const HttpRequest *request, const char *key, GError **error)
{
    static const char *const SET_BY_SERVER[] = {"id", "time", "contest_time", "to_team_id",
                                                "reply_to_id"};
    const char *own = access_team_id(&request->access);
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

static json_t *reply_created(HttpRequest *request, const ClicsCollection *collection, gint64 id,
                             GError **error)
{
    request->status = MHD_HTTP_CREATED;
    request->location = g_strdup_printf("/api/contests/%s/%s/%" G_GINT64_FORMAT,
                                        request->access.contest->id, collection->name, id);
    return clics_objects_read(&request->access, collection, id, error);
}

static json_t *post_submission(HttpRequest *request, GError **error)
{
    if (!check_from_team(request, "team_id", error) || !check_mime(request, error)) {
        return NULL;
    }
    g_autoptr(ContestSubmission) submission = uploaded_program_submit(request, error);
    return submission ? reply_created(request, &CLICS_SUBMISSIONS, submission->id, error) : NULL;
}

static json_t *post_clarification(HttpRequest *request, GError **error)
{
    if (!check_from_team(request, "from_team_id", error)) {
        return NULL;
    }
    ClarificationFields fields = {request_text(request, "text") ?: "",
                                  .problem = request_text(request, "problem_id")};
    gint64 id = clarification_add(&request->access, fields, error);
    return id ? reply_created(request, &CLICS_CLARIFICATIONS, id, error) : NULL;
}

/* DOMjudge's client tells its user to look here. */
static json_t *get_team_submission(HttpRequest *request, GError **error)
{
    const Site *site = request->access.site;
    gint64 id = request_id(request, 0);
    json_auto_t *found = store_select_json(
        site->store, error,
        "SELECT c.id FROM submissions s JOIN contests c ON c.key = contest WHERE s.id = ?", "i",
        id);
    if (!found) {
        return NULL;
    }
    const char *contest = json_string_value(json_object_get(json_array_get(found, 0), "id"));
    g_autofree char *pages =
        site->only_contest || !contest ? g_strdup("") : g_strconcat("/contests/", contest, NULL);
    request->status = MHD_HTTP_SEE_OTHER;
    request->location = g_strdup_printf("%s/#/submissions/%" G_GINT64_FORMAT, pages, id);
    return json_object();
}

const Route CLICS_ROUTES[] = {
    {"GET", "/team/submission/*", get_team_submission, FOR_ANYONE, 0},
    {"GET", "/api", get_version, FOR_ANYONE, 0},
    {"GET", "/api/contests", get_contests, FOR_ANYONE, ROUTE_IS_LONG_LIST},
    {"GET", "/api/contests/*", get_contest, FOR_ANYONE, 0},
    {"GET", "/api/contests/*/access", get_access, FOR_ANYONE, 0},
    {"GET", "/api/contests/*/account", get_account, FOR_ACCOUNTS, 0},
    {"GET", "/api/contests/*/state", get_state, FOR_ANYONE, 0},
    {"GET", "/api/contests/*/scoreboard", get_scoreboard, FOR_ANYONE, 0},
    {"GET", "/api/contests/*/event-feed", event_feed_reply, FOR_ANYONE, 0},
    {"POST", "/api/contests/*/submissions", post_submission, FOR_ACCOUNTS, ROUTE_TAKES_FILES},
    {"POST", "/api/contests/*/clarifications", post_clarification, FOR_ACCOUNTS, 0},
    {"GET", "/api/contests/*/submissions/*/files", get_files, FOR_ACCOUNTS, 0},
    {"GET", "/api/contests/*/*", get_collection, FOR_ANYONE, 0},
    {"GET", "/api/contests/*/*/*", get_object, FOR_ANYONE, 0},
    {0},
};
