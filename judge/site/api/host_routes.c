/* The pages' routes for the host. */
#include "site/accounts.h"
#include "site/api/contest_export.h"
#include "site/api/routes.h"
#include "site/clock_control.h"
#include "site/contest_problems.h"
#include "site/contest_submission.h"
#include "site/judging_queue.h"
#include "site/scoreboard_cache.h"

enum { MAX_EXTENSION_MINUTES = 7 * 24 * 60 };

static json_t *reply_done(bool succeeded)
{
    return succeeded ? json_object() : NULL;
}

static json_t *post_start(HttpRequest *request, GError **error)
{
    return reply_done(clock_control_start(request->state, error));
}

static json_t *post_extend(HttpRequest *request, GError **error)
{
    double minutes = json_number_value(json_object_get(request->body, "minutes"));
    if (minutes <= 0 || minutes > MAX_EXTENSION_MINUTES) {
        refusal_set(error, REFUSED_BAD_REQUEST, "the minutes must be above 0, and up to %d",
                    MAX_EXTENSION_MINUTES);
        return NULL;
    }
    return reply_done(clock_control_extend(request->state, llround(minutes * 60 * 1000), error));
}

static json_t *post_freeze(HttpRequest *request, GError **error)
{
    return reply_done(clock_control_freeze(request->state, error));
}

static json_t *post_unfreeze(HttpRequest *request, GError **error)
{
    return reply_done(clock_control_unfreeze(request->state, error));
}

static json_t *post_finalize(HttpRequest *request, GError **error)
{
    return reply_done(clock_control_finalize(request->state, error));
}

static GPtrArray *choose_submissions(const HttpRequest *request)
{
    const ContestState *state = request->state;
    gint64 id = json_integer_value(json_object_get(request->body, "submission"));
    const ContestProblem *contest_problem =
        contest_problems_find(state, request_text(request, "problem"));
    bool wants_all = request_flag(request, "all");
    GPtrArray *chosen = g_ptr_array_new();
    for (size_t index = 0; index < state->submissions->len; index++) {
        ContestSubmission *submission = state->submissions->pdata[index];
        /* Once the results are final, only a submission that does not count may be rejudged. */
        bool is_settled = state->clock.finalized_ms && contest_submission_counts(state, submission);
        if (!submission->contest_problem || is_settled) {
            continue;
        }
        if (wants_all || submission->id == id || submission->contest_problem == contest_problem) {
            g_ptr_array_add(chosen, submission);
        }
    }
    return chosen;
}

static json_t *post_rejudge(HttpRequest *request, GError **error)
{
    ContestState *state = request->state;
    g_autoptr(GPtrArray) chosen = choose_submissions(request);
    if (chosen->len == 0) {
        refusal_set(error, REFUSED_CONFLICT, "there is nothing to rejudge%s",
                    state->clock.finalized_ms ? ", as the results are final" : "");
        return NULL;
    }
    if (!contest_submission_reopen_all(state, chosen, error)) {
        return NULL;
    }
    for (size_t index = 0; index < chosen->len; index++) {
        judging_queue_add(state, chosen->pdata[index]);
    }
    return json_pack("{si}", "count", (int)chosen->len);
}

static json_t *post_reload(HttpRequest *request, GError **error)
{
    ContestProblem *contest_problem = contest_problems_find_for(
        request->state, request->viewer, request_text(request, "problem"), error);
    if (!contest_problem || !contest_problems_reload(request->state, contest_problem, error)) {
        return NULL;
    }
    return json_pack("{sO}", "warnings", contest_problem->version->warnings);
}

/* By problem id, how many ranked verdicts are from another version of the problem. */
static json_t *count_outdated(const ContestState *state)
{
    json_t *counts = json_object();
    for (size_t index = 0; index < state->submissions->len && !state->clock.finalized_ms; index++) {
        const ContestSubmission *submission = state->submissions->pdata[index];
        if (contest_submission_is_outdated(submission) &&
            contest_submission_is_ranked(state, submission)) {
            const char *id = submission->contest_problem->config->id;
            json_int_t count = json_integer_value(json_object_get(counts, id));
            json_object_set_new(counts, id, json_integer(count + 1));
        }
    }
    return counts;
}

static json_t *get_queue(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    json_t *queue = judging_queue_describe(request->state);
    json_object_set_new(queue, "outdated", count_outdated(request->state));
    return queue;
}

static json_t *get_board(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    return reply_bytes(request, scoreboard_cache_text(request->state, SCOREBOARD_FOR_PAGES, true),
                       "application/json");
}

static json_t *get_accounts(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    json_t *list = json_array();
    for (size_t index = 0; index < request->state->accounts->len; index++) {
        json_array_append_new(list, account_view(request->state->accounts->pdata[index]));
    }
    return list;
}

static json_t *post_account(HttpRequest *request, GError **error)
{
    const char *username = request_text(request, "username") ?: "";
    const char *name = request_text(request, "name");
    AccountFields fields = {username, request_text(request, "password") ?: "",
                            name && *name ? name : username,
                            .is_host = request_flag(request, "is_host")};
    const Account *account = accounts_add(request->state, fields, error);
    return account ? account_view(account) : NULL;
}

static json_t *post_account_change(HttpRequest *request, GError **error)
{
    Account *account = contest_state_item(request->state->accounts, request_id(request, 0));
    const json_t *disabled = json_object_get(request->body, "is_disabled");
    if (!account) {
        refusal_set(error, REFUSED_NOT_FOUND, "there is no such account");
        return NULL;
    }
    if (account == request->viewer && json_is_true(disabled)) {
        refusal_set(error, REFUSED_CONFLICT, "you cannot disable your own account");
        return NULL;
    }
    AccountFields fields = {.password = request_text(request, "password"),
                            .name = request_text(request, "name"),
                            .sets_disabled = disabled != NULL,
                            .is_disabled = json_is_true(disabled)};
    return accounts_change(request->state, account, fields, error) ? account_view(account) : NULL;
}

static json_t *get_results(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    g_autoptr(GBytes) table = contest_export_results_csv(request->state);
    return reply_download(request, table, "results.csv");
}

static json_t *get_submissions(HttpRequest *request, GError **error)
{
    g_autoptr(GBytes) zip = contest_export_best_submissions(request->state, error);
    return zip ? reply_download(request, zip, "submissions.zip") : NULL;
}

const Route HOST_ROUTES[] = {
    {"POST", "/ui/host/start", post_start, FOR_HOSTS, false},
    {"POST", "/ui/host/extend", post_extend, FOR_HOSTS, false},
    {"POST", "/ui/host/freeze", post_freeze, FOR_HOSTS, false},
    {"POST", "/ui/host/unfreeze", post_unfreeze, FOR_HOSTS, false},
    {"POST", "/ui/host/finalize", post_finalize, FOR_HOSTS, false},
    {"POST", "/ui/host/rejudge", post_rejudge, FOR_HOSTS, false},
    {"POST", "/ui/host/reload", post_reload, FOR_HOSTS, false},
    {"GET", "/ui/host/queue", get_queue, FOR_HOSTS, false},
    {"GET", "/ui/host/board", get_board, FOR_HOSTS, false},
    {"GET", "/ui/host/accounts", get_accounts, FOR_HOSTS, false},
    {"POST", "/ui/host/accounts", post_account, FOR_HOSTS, false},
    {"POST", "/ui/host/accounts/*", post_account_change, FOR_HOSTS, false},
    {"GET", "/ui/host/results.csv", get_results, FOR_HOSTS, false},
    {"GET", "/ui/host/submissions.zip", get_submissions, FOR_HOSTS, false},
    {0},
};
