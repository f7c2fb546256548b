#include "site/api/clics_objects.h"

#include "base/json.h"
#include "site/clarification.h"
#include "site/clock.h"
#include "site/contest/clics_time.h"
#include "site/contest_problems.h"
#include "site/contest_submission.h"
#include "site/scoreboard_cache.h"

static json_t *number_id(gint64 id)
{
    return json_sprintf("%" G_GINT64_FORMAT, id);
}

static json_t *contest_time(const ContestState *state, gint64 unix_ms)
{
    return clics_time_from_span(clock_contest_ms(state, unix_ms));
}

/* DOMjudge's client needs the `shortname`. */
json_t *clics_objects_contest(const ContestState *state)
{
    const ContestConfig *config = state->config;
    StandingsRules rules = clock_rules(state);
    json_t *freeze = NULL;
    if (rules.freeze_ms < rules.duration_ms) {
        freeze = clics_time_from_span(rules.duration_ms - rules.freeze_ms);
    }
    json_t *view =
        json_pack("{ss ss ss ss so so so?}", "id", config->id, "name", config->name, "formal_name",
                  config->name, "shortname", config->id, "start_time",
                  clics_time_from_moment(clock_start_ms(state)), "duration",
                  clics_time_from_span(rules.duration_ms), "scoreboard_freeze_duration", freeze);
    if (config->by_score) {
        json_object_set_new(view, "scoreboard_type", json_string("score"));
    } else {
        json_object_set_new(view, "scoreboard_type", json_string("pass-fail"));
        json_object_set_new(view, "penalty_time", json_integer(config->penalty_minutes));
    }
    return view;
}

bool clics_objects_are_final(const ContestState *state)
{
    return state->clock.finalized_ms && !clock_is_frozen(state);
}

/* Null until it has happened. */
static void put_moment(json_t *object, const char *key, bool has_happened, gint64 unix_ms)
{
    json_object_set_new(object, key, has_happened ? clics_time_from_moment(unix_ms) : json_null());
}

json_t *clics_objects_state(const ContestState *state)
{
    StandingsRules rules = clock_rules(state);
    ContestClock clock = state->clock;
    ContestPhase phase = clock_phase(state);
    gint64 start_ms = clock_start_ms(state);
    gint64 frozen_ms = clock_has_frozen(state) ? start_ms + rules.freeze_ms : 0;
    gint64 last_ms = MAX(clock.finalized_ms, clock.thawed_ms) + 1;
    json_t *view = json_object();
    put_moment(view, "started", phase != PHASE_BEFORE, start_ms);
    put_moment(view, "frozen", frozen_ms != 0, frozen_ms);
    put_moment(view, "ended", phase == PHASE_OVER, start_ms + rules.duration_ms);
    put_moment(view, "thawed", clock.thawed_ms != 0, clock.thawed_ms);
    put_moment(view, "finalized", clock.finalized_ms != 0, clock.finalized_ms);
    put_moment(view, "end_of_updates", clics_objects_are_final(state), last_ms);
    return view;
}

static size_t count_judgement_types(const ContestState *state G_GNUC_UNUSED)
{
    return VERDICT_NOT_RUN;
}

static json_t *view_judgement_type(const ContestState *state G_GNUC_UNUSED, size_t code,
                                   const Account *viewer G_GNUC_UNUSED)
{
    return json_pack("{ss ss sb sb}", "id", verdict_code_name(code), "name",
                     verdict_code_words(code), "penalty", verdict_code_is_failed_test(code),
                     "solved", code == VERDICT_AC);
}

static const ClicsCollection JUDGEMENT_TYPES = {
    "judgement-types", count_judgement_types, view_judgement_type, false, "id name penalty solved"};

static size_t count_languages(const ContestState *state)
{
    return state->config->languages->len;
}

static json_t *view_language(const ContestState *state, size_t index,
                             const Account *viewer G_GNUC_UNUSED)
{
    const Language *language = state->config->languages->pdata[index];
    json_t *extensions = json_array();
    for (char **extension = language->extensions; extension && *extension; extension++) {
        json_array_append_new(extensions, json_from_text(*extension));
    }
    return json_pack("{ss ss sb so}", "id", language->id, "name", language->name,
                     "entry_point_required", false, "extensions", extensions);
}

const ClicsCollection CLICS_LANGUAGES = {"languages", count_languages, view_language, false,
                                         "id name entry_point_required extensions"};

static size_t count_problems(const ContestState *state)
{
    return state->problems->len;
}

static json_t *view_problem(const ContestState *state, size_t index, const Account *viewer)
{
    if (!contest_problems_are_shown(state, viewer)) {
        return NULL;
    }
    const ContestProblem *contest_problem = state->problems->pdata[index];
    const ContestProblemConfig *config = contest_problem->config;
    const Problem *problem = contest_problem->version->problem;
    double seconds = round(problem->limits.seconds * 1000) / 1000;
    json_t *view =
        json_pack("{ss ss so si ss so si}", "id", config->id, "label", config->label, "name",
                  json_from_text(contest_problems_name(contest_problem)), "ordinal", (int)index + 1,
                  "rgb", config->rgb, "time_limit", json_from_number(seconds), "test_data_count",
                  (int)problem->tests->len);
    double max_score = problem->root->scoring.max_score;
    if (state->config->by_score && isfinite(max_score)) {
        json_object_set_new(view, "max_score", json_from_number(max_score));
    }
    return view;
}

const ClicsCollection CLICS_PROBLEMS = {
    "problems", count_problems, view_problem, false,
    "id label name ordinal rgb time_limit test_data_count max_score"};

static size_t count_teams(const ContestState *state)
{
    return state->teams->len;
}

static json_t *view_team(const ContestState *state, size_t index,
                         const Account *viewer G_GNUC_UNUSED)
{
    const Team *team = state->teams->pdata[index];
    return json_pack("{ss ss ss sb}", "id", team->id, "name", team->first_account->name, "label",
                     team->id, "hidden", team->enabled_accounts == 0);
}

const ClicsCollection CLICS_TEAMS = {"teams", count_teams, view_team, false,
                                     "id name label hidden"};

static size_t count_submissions(const ContestState *state)
{
    return state->submissions->len;
}

/* One that does not count is listed only for its own team, so that no resolver ranks it. */
static bool is_listed(const ContestState *state, const ContestSubmission *submission,
                      const Account *viewer)
{
    if (contest_submission_counts(state, submission)) {
        return true;
    }
    return !account_is_host(viewer) && contest_submission_is_open_to(submission, viewer);
}

/* CLICS allows a file reference only for a viewer who may download it. */
static json_t *refer_to_files(const ContestState *state, const ContestSubmission *submission,
                              const Account *viewer)
{
    if (!contest_submission_is_open_to(submission, viewer)) {
        return json_array();
    }
    return json_pack("[{so ss ss}]", "href",
                     json_sprintf("contests/%s/submissions/%" G_GINT64_FORMAT "/files",
                                  state->config->id, submission->id),
                     "filename", "files.zip", "mime", "application/zip");
}

static json_t *view_submission(const ContestState *state, size_t index, const Account *viewer)
{
    const ContestSubmission *submission = state->submissions->pdata[index];
    if (!is_listed(state, submission, viewer)) {
        return NULL;
    }
    return json_pack("{so ss ss ss so so sn so}", "id", number_id(submission->id), "language_id",
                     submission->language, "problem_id", submission->contest_problem->config->id,
                     "team_id", submission->account->team->id, "time",
                     clics_time_from_moment(submission->time_ms), "contest_time",
                     contest_time(state, submission->time_ms), "entry_point", "files",
                     refer_to_files(state, submission, viewer));
}

const ClicsCollection CLICS_SUBMISSIONS = {
    "submissions", count_submissions, view_submission, true,
    "id language_id problem_id team_id time contest_time entry_point files"};

char *clics_objects_judgement_id(const ContestSubmission *submission, gint64 round)
{
    return g_strdup_printf("%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT, submission->id, round);
}

bool clics_objects_shows_judgement(const ContestState *state, const ContestSubmission *submission,
                                   const Account *viewer)
{
    return is_listed(state, submission, viewer) &&
           contest_submission_shows_verdict(state, submission, viewer);
}

/* Beyond CLICS, as the IOI's standings need them. The first is what belongs to no subtask. */
static json_t *list_subtask_scores(const ContestSubmission *submission)
{
    json_t *scores = json_array();
    for (size_t index = 0; index < submission->scores->len; index++) {
        json_array_append_new(scores,
                              json_from_number(g_array_index(submission->scores, double, index)));
    }
    return scores;
}

static json_t *view_judgement(const ContestState *state, size_t index, const Account *viewer)
{
    const ContestSubmission *submission = state->submissions->pdata[index];
    if (submission->code == VERDICT_NOT_RUN ||
        !clics_objects_shows_judgement(state, submission, viewer)) {
        return NULL;
    }
    g_autofree char *id = clics_objects_judgement_id(submission, submission->round);
    json_t *view = json_pack("{ss so ss}", "id", id, "submission_id", number_id(submission->id),
                             "judgement_type_id", verdict_code_name(submission->code));
    if (state->config->by_score) {
        json_object_set_new(view, "score",
                            json_from_number(fmax(contest_submission_score(submission), 0)));
        json_object_set_new(view, "subtask_scores", list_subtask_scores(submission));
    }
    json_object_set_new(view, "start_time", clics_time_from_moment(submission->started_ms));
    json_object_set_new(view, "start_contest_time", contest_time(state, submission->started_ms));
    json_object_set_new(view, "end_time", clics_time_from_moment(submission->ended_ms));
    json_object_set_new(view, "end_contest_time", contest_time(state, submission->ended_ms));
    json_object_set_new(view, "max_run_time", json_from_number(ceil(submission->cpu_ms) / 1000));
    return view;
}

const ClicsCollection CLICS_JUDGEMENTS = {
    "judgements", count_submissions, view_judgement, true,
    "id submission_id judgement_type_id score subtask_scores start_time "
    "start_contest_time end_time end_contest_time max_run_time"};

static size_t count_clarifications(const ContestState *state)
{
    return state->clarifications->len;
}

static json_t *view_clarification(const ContestState *state, size_t index, const Account *viewer)
{
    const Clarification *clarification = state->clarifications->pdata[index];
    if (!clarification_is_shown(state, clarification, viewer)) {
        return NULL;
    }
    const Team *recipient = clarification_recipient(clarification);
    const char *to_team_id = recipient ? recipient->id : NULL;
    /* A public answer does not refer to a question that its reader cannot see. */
    json_t *reply_to_id = NULL;
    if (clarification->reply_to && clarification_is_shown(state, clarification->reply_to, viewer)) {
        reply_to_id = number_id(clarification->reply_to->id);
    }
    return json_pack("{so ss? ss? so? ss? ss so so}", "id", number_id(clarification->id),
                     "from_team_id", clarification->account->team->id, "to_team_id", to_team_id,
                     "reply_to_id", reply_to_id, "problem_id",
                     clarification_problem_id(clarification), "text", clarification->text, "time",
                     clics_time_from_moment(clarification->time_ms), "contest_time",
                     contest_time(state, clarification->time_ms));
}

const ClicsCollection CLICS_CLARIFICATIONS = {
    "clarifications", count_clarifications, view_clarification, true,
    "id from_team_id to_team_id reply_to_id problem_id text time contest_time"};

/* The winner, and then under the ICPC's rules the first to solve each problem. */
static size_t count_awards(const ContestState *state)
{
    return 1 + (state->config->by_score ? 0 : state->problems->len);
}

static json_t *list_winners(const ContestState *state)
{
    json_auto_t *rows = scoreboard_cache_rows(state, true);
    const char *key = state->config->by_score ? "score" : "num_solved";
    json_t *ids = json_array();
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        if (json_integer_value(json_object_get(row, "rank")) == 1 &&
            json_number_value(json_object_get(json_object_get(row, "score"), key)) > 0) {
            json_array_append(ids, json_object_get(row, "team_id"));
        }
    }
    return ids;
}

static json_t *list_first_solver(const ContestState *state, const ContestProblem *contest_problem)
{
    for (size_t index = 0; index < state->submissions->len; index++) {
        const ContestSubmission *submission = state->submissions->pdata[index];
        const Team *team = submission->account->team;
        if (submission->contest_problem == contest_problem && submission->code == VERDICT_AC &&
            contest_submission_is_ranked(state, submission)) {
            return json_pack("[s]", team->id);
        }
    }
    return json_array();
}

/* There are none until the results are final, and the freeze hides them all. */
static json_t *view_award(const ContestState *state, size_t index, const Account *viewer)
{
    if (!state->clock.finalized_ms || (clock_is_frozen(state) && !account_is_host(viewer))) {
        return NULL;
    }
    if (index == 0) {
        return json_pack("{ss ss so}", "id", "winner", "citation", "Contest winner", "team_ids",
                         list_winners(state));
    }
    const ContestProblem *contest_problem = state->problems->pdata[index - 1];
    return json_pack("{ss+ ss+ so}", "id", "first-to-solve-", contest_problem->config->id,
                     "citation", "First to solve problem ", contest_problem->config->label,
                     "team_ids", list_first_solver(state, contest_problem));
}

static const ClicsCollection AWARDS = {"awards", count_awards, view_award, false,
                                       "id citation team_ids"};

const ClicsCollection *const CLICS_COLLECTIONS[] = {
    &JUDGEMENT_TYPES,  &CLICS_LANGUAGES,      &CLICS_PROBLEMS, &CLICS_TEAMS, &CLICS_SUBMISSIONS,
    &CLICS_JUDGEMENTS, &CLICS_CLARIFICATIONS, &AWARDS,         NULL,
};

json_t *clics_objects_list(const ContestState *state, const ClicsCollection *collection,
                           const Account *viewer)
{
    json_t *list = json_array();
    for (size_t index = 0; index < collection->count(state); index++) {
        json_array_append_new(list, collection->view(state, index, viewer));
    }
    return list;
}
