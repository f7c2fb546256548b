/* The pages' routes by which a host runs a contest. */
#include "site/api/contest_export.h"
#include "site/api/routes.h"
#include "site/contest/clock_control.h"
#include "site/contest/scoreboard_cache.h"
#include "site/contest/submission_changes.h"
#include "site/judging_queue.h"
#include "site/problem_cache.h"
#include "site/season/season.h"

enum { MAX_EXTENSION_MINUTES = 7 * 24 * 60 };

static json_t *control_clock(const HttpRequest *request, ClockAction action, gint64 span_ms,
                             GError **error)
{
    const Access *access = &request->access;
    bool is_done = clock_control_apply(access->site, access->contest->key, action, span_ms, error);
    return is_done ? json_object() : NULL;
}

static json_t *post_start(HttpRequest *request, GError **error)
{
    return control_clock(request, CLOCK_START, 0, error);
}

static json_t *post_extend(HttpRequest *request, GError **error)
{
    double minutes = json_number_value(json_object_get(request->body, "minutes"));
    if (minutes <= 0 || minutes > MAX_EXTENSION_MINUTES) {
        refusal_set(error, REFUSED_BAD_REQUEST, "the minutes must be above 0, and up to %d",
                    MAX_EXTENSION_MINUTES);
        return NULL;
    }
    return control_clock(request, CLOCK_EXTEND, llround(minutes * 60 * 1000), error);
}

static json_t *post_end(HttpRequest *request, GError **error)
{
    return control_clock(request, CLOCK_END, 0, error);
}

static json_t *post_freeze(HttpRequest *request, GError **error)
{
    return control_clock(request, CLOCK_FREEZE, 0, error);
}

static json_t *post_unfreeze(HttpRequest *request, GError **error)
{
    return control_clock(request, CLOCK_UNFREEZE, 0, error);
}

static json_t *post_finalize(HttpRequest *request, GError **error)
{
    Access *access = &request->access;
    if (!store_begin(access->site->store, error)) {
        return NULL;
    }
    bool is_final =
        clock_control_apply(access->site, access->contest->key, CLOCK_FINALIZE, 0, error) &&
        access_refresh(access, error) && season_record_points(access, error);
    return store_end(access->site->store, is_final, error) ? json_object() : NULL;
}

static json_t *post_reopen(HttpRequest *request, GError **error)
{
    return control_clock(request, CLOCK_REOPEN, 0, error);
}

/* With none of its fields, it finds nothing. */
static SubmissionQuery choose_submissions(const HttpRequest *request)
{
    if (request_flag(request, "all")) {
        return (SubmissionQuery){0};
    }
    gint64 id = json_integer_value(json_object_get(request->body, "submission"));
    if (id > 0 && id < G_MAXINT64) {
        return (SubmissionQuery){.after = id - 1, .before = id + 1};
    }
    return (SubmissionQuery){.problem = request_text(request, "problem") ?: ""};
}

static json_t *post_rejudge(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    g_autoptr(GPtrArray) cleared = submission_changes_clear_verdicts(
        access->site, access->contest, choose_submissions(request), error);
    if (!cleared) {
        return NULL;
    }
    for (size_t index = 0; index < cleared->len; index++) {
        judging_queue_add(access->site, access->contest, cleared->pdata[index]);
    }
    return json_pack("{si}", "count", (int)cleared->len);
}

static json_t *post_reload(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    const ContestProblem *problem =
        access_find_problem(access, request_text(request, "problem"), error);
    g_autoptr(ProblemVersion) version =
        problem ? problem_cache_reload(access->site, access->contest, problem, error) : NULL;
    return version ? json_pack("{sO}", "warnings", version->warnings) : NULL;
}

/* By problem id, how many ranked verdicts are from another version of the problem. */
static json_t *count_outdated(const Access *access, GError **error)
{
    const Contest *contest = access->contest;
    json_auto_t *counts = json_object();
    g_autoptr(StoreRows) rows =
        store_select(access->site->store, error,
                     "SELECT problem, count(*) FROM " CONTEST_COUNTED_SUBMISSIONS
                     " JOIN contest_problems p USING (contest, problem)"
                     " WHERE problem_hash != hash AND NOT t.is_hidden GROUP BY problem",
                     "iii", CONTEST_COUNTED_VALUES(contest));
    while (!contest->clock.finalized_ms && store_next(rows, error)) {
        json_object_set_new(counts, store_text(rows, 0), json_integer(store_integer(rows, 1)));
    }
    return *error ? NULL : json_incref(counts);
}

static json_t *get_queue(HttpRequest *request, GError **error)
{
    const Access *access = &request->access;
    json_auto_t *totals = store_select_json(
        access->site->store, error,
        "SELECT count(verdict) AS judged, count(*) FILTER (WHERE verdict = 'JE') AS errors"
        " FROM submissions WHERE contest = ?",
        "i", access->contest->key);
    json_t *outdated = totals ? count_outdated(access, error) : NULL;
    if (!outdated) {
        return NULL;
    }
    json_t *queue = judging_queue_describe(access->site);
    json_object_update(queue, json_array_get(totals, 0));
    json_object_set_new(queue, "outdated", outdated);
    return queue;
}

static json_t *get_board(HttpRequest *request, GError **error)
{
    return reply_json_text(request, scoreboard_cache_text(&request->access, SCOREBOARD_FULL,
                                                          SCOREBOARD_FOR_PAGES, error));
}

static json_t *get_results(HttpRequest *request, GError **error)
{
    g_autoptr(GBytes) table = contest_export_results_csv(&request->access, error);
    return table ? reply_download(request, table, "results.csv") : NULL;
}

static json_t *get_submissions(HttpRequest *request, GError **error)
{
    g_autoptr(GBytes) zip = contest_export_best_submissions(&request->access, error);
    return zip ? reply_download(request, zip, "submissions.zip") : NULL;
}

const Route HOST_ROUTES[] = {
    {"POST", "/ui/host/start", post_start, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/host/extend", post_extend, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/host/end", post_end, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/host/freeze", post_freeze, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/host/unfreeze", post_unfreeze, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/host/finalize", post_finalize, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/host/reopen", post_reopen, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/host/rejudge", post_rejudge, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"POST", "/ui/host/reload", post_reload, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"GET", "/ui/host/queue", get_queue, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"GET", "/ui/host/board", get_board, FOR_HOSTS, ROUTE_IN_CONTEST},
    {"GET", "/ui/host/results.csv", get_results, FOR_HOSTS, ROUTE_IN_CONTEST | ROUTE_IS_LONG_LIST},
    {"GET", "/ui/host/submissions.zip", get_submissions, FOR_HOSTS, ROUTE_IN_CONTEST},
    {0},
};
