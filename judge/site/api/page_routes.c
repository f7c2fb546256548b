/* What every page needs: its files, the login, the contest, its problems and its clarifications. */
#include "base/json_lines.h"
#include "site/accounts.h"
#include "site/api/clics_objects.h"
#include "site/api/page_events.h"
#include "site/api/routes.h"
#include "site/api/uploaded_program.h"
#include "site/clarification.h"
#include "site/clock.h"
#include "site/contest_problems.h"
#include "site/http/assets.h"
#include "site/logins.h"
#include "site/rate_limit.h"
#include "site/scoreboard_cache.h"

enum { SIGNUPS_PER_ADDRESS = 600, LOGINS_PER_ACCOUNT = 60 };

static json_t *get_index(HttpRequest *request, GError **error)
{
    return assets_reply(request, "index.html", error);
}

static json_t *get_asset(HttpRequest *request, GError **error)
{
    return assets_reply(request, request->captures[0], error);
}

static json_t *number_unless(gint64 number, gint64 absent)
{
    return number == absent ? json_null() : json_integer(number);
}

static json_t *view_contest(const ContestState *state)
{
    static const char *const PHASES[] = {"before", "running", "over"};
    const ContestConfig *config = state->config;
    StandingsRules rules = clock_rules(state);
    return json_pack("{ss ss sb sb sb so sI so si ss sb sb sb si si}", "id", config->id, "name",
                     config->name, "by_score", config->by_score, "is_practice", config->is_practice,
                     "allows_signup", config->allows_signup, "start_ms",
                     number_unless(clock_start_ms(state), 0), "duration_ms",
                     (json_int_t)(config->is_practice ? 0 : rules.duration_ms), "freeze_at_ms",
                     number_unless(rules.freeze_ms, NEVER_MS), "penalty_minutes",
                     (int)config->penalty_minutes, "phase", PHASES[clock_phase(state)], "is_frozen",
                     clock_is_frozen(state), "is_final", state->clock.finalized_ms != 0,
                     "shows_solutions", clock_shows_solutions(state), "submissions_per_minute",
                     (int)config->submissions_per_minute, "max_source_kib", MAX_SOURCE_KIB);
}

static json_t *get_state(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    const Account *viewer = request->viewer;
    return json_pack("{sI so? so so so}", "now_ms", (json_int_t)clock_now_ms(), "me",
                     viewer ? account_view(viewer) : NULL, "contest", view_contest(request->state),
                     "problems", clics_objects_list(request->state, &CLICS_PROBLEMS, viewer),
                     "languages", clics_objects_list(request->state, &CLICS_LANGUAGES, viewer));
}

static json_t *log_in(HttpRequest *request, const Account *account, GError **error)
{
    if (!account || !rate_limit_take(request->state->rate_limits, "logins", account->username,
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
    return log_in(request,
                  logins_check_password(request->state, request->address, username,
                                        request_text(request, "password") ?: "", error),
                  error);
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
    return rate_limit_take(state->rate_limits, "sign-ups", request->address, SIGNUPS_PER_ADDRESS,
                           error)
               ? log_in(request, accounts_add(state, fields, error), error)
               : NULL;
}

static json_t *post_logout(HttpRequest *request, GError **error)
{
    return logins_end(request->state, request_cookie(request), error) ? reply_cookie(request, NULL)
                                                                      : NULL;
}

static json_t *get_board(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    return reply_bytes(request, scoreboard_cache_text(request->state, SCOREBOARD_FOR_PAGES, false),
                       "application/json");
}

static bool shows_editorials(const HttpRequest *request)
{
    return account_is_host(request->viewer) || clock_shows_solutions(request->state);
}

static const ContestProblem *find_problem(const HttpRequest *request, GError **error)
{
    return contest_problems_find_for(request->state, request->viewer, request->captures[0], error);
}

static json_t *get_problem(HttpRequest *request, GError **error)
{
    const ContestProblem *contest_problem = find_problem(request, error);
    if (!contest_problem) {
        return NULL;
    }
    const PublicProblem *public_problem = contest_problem->version->public_problem;
    json_t *view = json_pack("{ss ss so sO?}", "id", contest_problem->config->id, "label",
                             contest_problem->config->label, "name",
                             json_from_text(contest_problems_name(contest_problem)), "editorial",
                             shows_editorials(request) ? public_problem->editorial : NULL);
    json_object_update_missing(view, public_problem->page);
    return view;
}

static json_t *reply_one_of(HttpRequest *request, const Bundle *files, GError **error)
{
    const BundleFile *file = files ? bundle_find(files, request->captures[1]) : NULL;
    if (!file) {
        refusal_set(error, REFUSED_NOT_FOUND, "there is no such file");
        return NULL;
    }
    return reply_file(request, file->content, file->name);
}

static json_t *get_statement_file(HttpRequest *request, GError **error)
{
    const ContestProblem *contest_problem = find_problem(request, error);
    return contest_problem
               ? reply_one_of(request, contest_problem->version->public_problem->files, error)
               : NULL;
}

static json_t *get_attachment(HttpRequest *request, GError **error)
{
    const ContestProblem *contest_problem = find_problem(request, error);
    return contest_problem
               ? reply_one_of(request, contest_problem->version->public_problem->attachments, error)
               : NULL;
}

static json_t *get_editorial_file(HttpRequest *request, GError **error)
{
    const ContestProblem *contest_problem = find_problem(request, error);
    const Bundle *files = contest_problem && shows_editorials(request)
                              ? contest_problem->version->public_problem->editorial_files
                              : NULL;
    return contest_problem ? reply_one_of(request, files, error) : NULL;
}

static json_t *view_clarification(const Clarification *clarification)
{
    const Team *recipient = clarification_recipient(clarification);
    return json_pack(
        "{sI ss? ss? so ss? ss ss sI sb}", "id", (json_int_t)clarification->id, "from_team_id",
        clarification->account->team->id, "to_team_id", recipient ? recipient->id : NULL,
        "reply_to_id", number_unless(clarification->reply_to ? clarification->reply_to->id : 0, 0),
        "problem",
        clarification->contest_problem ? clarification->contest_problem->config->id : NULL,
        "author", clarification->account->team->first_account->name, "text", clarification->text,
        "time_ms", (json_int_t)clarification->time_ms, "is_answered", clarification->is_answered);
}

static json_t *get_clarifications(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    const ContestState *state = request->state;
    json_t *clarifications = json_array();
    for (size_t index = 0; index < state->clarifications->len; index++) {
        if (clarification_is_shown(state, state->clarifications->pdata[index], request->viewer)) {
            json_array_append_new(clarifications,
                                  view_clarification(state->clarifications->pdata[index]));
        }
    }
    return clarifications;
}

static json_t *post_clarification(HttpRequest *request, GError **error)
{
    ClarificationFields fields = {
        .text = request_text(request, "text") ?: "",
        .problem = request_text(request, "problem"),
        .reply_to = json_integer_value(json_object_get(request->body, "reply_to_id")),
        .to_all = request_flag(request, "to_all"),
    };
    /* Or a private answer would become an announcement. */
    if (request_has(request, "reply_to_id") && !fields.reply_to) {
        refusal_set(error, REFUSED_BAD_REQUEST, "reply_to_id must be the number of a question");
        return NULL;
    }
    const Clarification *clarification =
        clarification_add(request->state, request->viewer, fields, error);
    return clarification ? view_clarification(clarification) : NULL;
}

const Route PAGE_ROUTES[] = {
    {"GET", "/", get_index, FOR_ANYONE, false},
    {"GET", "/static/**", get_asset, FOR_ANYONE, false},
    {"GET", "/ui/state", get_state, FOR_ANYONE, false},
    {"GET", "/ui/events", page_events_reply, FOR_ANYONE, false},
    {"POST", "/ui/login", post_login, FOR_ANYONE, false},
    {"POST", "/ui/signup", post_signup, FOR_ANYONE, false},
    {"POST", "/ui/logout", post_logout, FOR_ANYONE, false},
    {"GET", "/ui/board", get_board, FOR_ANYONE, false},
    {"GET", "/ui/problems/*", get_problem, FOR_ANYONE, false},
    {"GET", "/ui/problems/*/files/**", get_statement_file, FOR_ANYONE, false},
    {"GET", "/ui/problems/*/attachments/**", get_attachment, FOR_ANYONE, false},
    {"GET", "/ui/problems/*/editorial/**", get_editorial_file, FOR_ANYONE, false},
    {"GET", "/ui/clarifications", get_clarifications, FOR_ANYONE, false},
    {"POST", "/ui/clarifications", post_clarification, FOR_ACCOUNTS, false},
    {0},
};
