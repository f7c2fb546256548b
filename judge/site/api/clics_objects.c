#include "site/api/clics_objects.h"

#include "base/json_lines.h"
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
    bool has_freeze = rules.freeze_ms < rules.duration_ms;
    return json_pack("{ss ss ss ss so so so? ss so*}", "id", config->id, "name", config->name,
                     "formal_name", config->name, "shortname", config->id, "start_time",
                     clics_time_from_moment(clock_start_ms(state)), "duration",
                     clics_time_from_span(rules.duration_ms), "scoreboard_freeze_duration",
                     has_freeze ? clics_time_from_span(rules.duration_ms - rules.freeze_ms) : NULL,
                     "scoreboard_type", config->by_score ? "score" : "pass-fail", "penalty_time",
                     config->by_score ? NULL : json_integer(config->penalty_minutes));
}

bool clics_objects_are_final(const ContestState *state)
{
    return state->clock.finalized_ms && !clock_is_frozen(state);
}

json_t *clics_objects_state(const ContestState *state)
{
    StandingsRules rules = clock_rules(state);
    ContestClock clock = state->clock;
    ContestPhase phase = clock_phase(state);
    gint64 start_ms = phase == PHASE_BEFORE ? 0 : clock_start_ms(state);
    gint64 last_ms = MAX(clock.finalized_ms, clock.thawed_ms) + 1;
    return json_pack(
        "{so so so so so so}", "started", clics_time_from_moment(start_ms), "frozen",
        clics_time_from_moment(clock_has_frozen(state) ? start_ms + rules.freeze_ms : 0), "ended",
        clics_time_from_moment(phase == PHASE_OVER ? start_ms + rules.duration_ms : 0), "thawed",
        clics_time_from_moment(clock.thawed_ms), "finalized",
        clics_time_from_moment(clock.finalized_ms), "end_of_updates",
        clics_time_from_moment(clics_objects_are_final(state) ? last_ms : 0));
}

static size_t count_judgement_types(const ContestState *state G_GNUC_UNUSED)
{
    return VERDICT_NOT_RUN;
}

static json_t *view_judgement_type(const ContestState *state G_GNUC_UNUSED, size_t code,
                                   const Account *viewer G_GNUC_UNUSED)
{
    return json_pack("{ss ss sb sb}", "id", verdict_code_name(code), "name",
                     verdict_code_words(code), "penalty", code != VERDICT_AC && code < VERDICT_CE,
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
    const ContestProblem *contest_problem = state->problems->pdata[index];
    const Problem *problem = contest_problem->version->problem;
    double most = problem->root->scoring.max_score;
    if (!contest_problems_are_shown(state, viewer)) {
        return NULL;
    }
    return json_pack("{ss ss so si ss so si so*}", "id", contest_problem->config->id, "label",
                     contest_problem->config->label, "name",
                     json_from_text(contest_problems_name(contest_problem)), "ordinal",
                     (int)index + 1, "rgb", contest_problem->config->rgb, "time_limit",
                     json_from_number(round(problem->limits.seconds * 1000) / 1000),
                     "test_data_count", (int)problem->tests->len, "max_score",
                     state->config->by_score && isfinite(most) ? json_from_number(most) : NULL);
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

/* One that does not count is its own team's alone, so that no resolver takes it in. */
static bool is_listed(const ContestState *state, const ContestSubmission *submission,
                      const Account *viewer)
{
    return contest_submission_counts(state, submission) ||
           (!account_is_host(viewer) && contest_submission_is_open_to(submission, viewer));
}

/* CLICS allows a reference only for one who can follow it. */
static json_t *refer_to_files(const ContestState *state, const ContestSubmission *submission)
{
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
    return json_pack(
        "{so ss ss ss so so sn so}", "id", number_id(submission->id), "language_id",
        submission->language, "problem_id", submission->contest_problem->config->id, "team_id",
        submission->account->team->id, "time", clics_time_from_moment(submission->time_ms),
        "contest_time", contest_time(state, submission->time_ms), "entry_point", "files",
        contest_submission_is_open_to(submission, viewer) ? refer_to_files(state, submission)
                                                          : json_array());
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
    return json_pack(
        "{ss so ss so* so* so so so so so}", "id", id, "submission_id", number_id(submission->id),
        "judgement_type_id", verdict_code_name(submission->code), "score",
        state->config->by_score ? json_from_number(fmax(contest_submission_score(submission), 0))
                                : NULL,
        "subtask_scores", state->config->by_score ? list_subtask_scores(submission) : NULL,
        "start_time", clics_time_from_moment(submission->started_ms), "start_contest_time",
        contest_time(state, submission->started_ms), "end_time",
        clics_time_from_moment(submission->ended_ms), "end_contest_time",
        contest_time(state, submission->ended_ms), "max_run_time",
        json_from_number(ceil(submission->cpu_ms) / 1000));
}

const ClicsCollection CLICS_JUDGEMENTS = {
    "judgements", count_submissions, view_judgement, true,
    "id submission_id judgement_type_id score subtask_scores start_time "
    "start_contest_time end_time end_contest_time max_run_time"};

static size_t count_clarifications(const ContestState *state)
{
    return state->clarifications->len;
}

/* A public answer does not refer to a question that its reader cannot see. */
static json_t *view_clarification(const ContestState *state, size_t index, const Account *viewer)
{
    const Clarification *clarification = state->clarifications->pdata[index];
    const Team *recipient = clarification_recipient(clarification);
    bool shows_question =
        clarification->reply_to && clarification_is_shown(state, clarification->reply_to, viewer);
    if (!clarification_is_shown(state, clarification, viewer)) {
        return NULL;
    }
    return json_pack(
        "{so ss? ss? so? ss? ss so so}", "id", number_id(clarification->id), "from_team_id",
        clarification->account->team->id, "to_team_id", recipient ? recipient->id : NULL,
        "reply_to_id", shows_question ? number_id(clarification->reply_to->id) : NULL, "problem_id",
        clarification->contest_problem ? clarification->contest_problem->config->id : NULL, "text",
        clarification->text, "time", clics_time_from_moment(clarification->time_ms), "contest_time",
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
