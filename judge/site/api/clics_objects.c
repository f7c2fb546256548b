#include "site/api/clics_objects.h"

#include "report/json.h"
#include "site/accounts.h"
#include "site/clarifications.h"
#include "site/clock.h"
#include "site/contest/clics_time.h"
#include "site/contest_problems.h"
#include "site/scoreboard_cache.h"
#include "site/submissions.h"

static json_t *number_id(gint64 id)
{
    return json_sprintf("%" G_GINT64_FORMAT, id);
}

static json_t *contest_time(const ContestState *hall, gint64 unix_ms)
{
    return clics_from_span(clock_contest_ms(hall, unix_ms));
}

/* DOMjudge's client needs the `shortname`. */
json_t *clics_contest(const ContestState *hall)
{
    const Plan *plan = hall->plan;
    Rules rules = clock_rules(hall);
    bool has_freeze = rules.freeze_ms < rules.duration_ms;
    return json_pack("{ss ss ss ss so so so? ss so*}", "id", plan->id, "name", plan->name,
                     "formal_name", plan->name, "shortname", plan->id, "start_time",
                     clics_from_moment(clock_start_ms(hall)), "duration",
                     clics_from_span(rules.duration_ms), "scoreboard_freeze_duration",
                     has_freeze ? clics_from_span(rules.duration_ms - rules.freeze_ms) : NULL,
                     "scoreboard_type", plan->by_score ? "score" : "pass-fail", "penalty_time",
                     plan->by_score ? NULL : json_integer(plan->penalty_minutes));
}

bool clics_has_ended(const ContestState *hall)
{
    return hall->clock.finalized_ms && !clock_is_frozen(hall);
}

json_t *clics_state(const ContestState *hall)
{
    Rules rules = clock_rules(hall);
    Clock clock = hall->clock;
    Phase phase = clock_phase(hall);
    gint64 start_ms = phase == PHASE_BEFORE ? 0 : clock_start_ms(hall);
    gint64 last_ms = MAX(clock.finalized_ms, clock.thawed_ms) + 1;
    return json_pack(
        "{so so so so so so}", "started", clics_from_moment(start_ms), "frozen",
        clics_from_moment(clock_has_frozen(hall) ? start_ms + rules.freeze_ms : 0), "ended",
        clics_from_moment(phase == PHASE_OVER ? start_ms + rules.duration_ms : 0), "thawed",
        clics_from_moment(clock.thawed_ms), "finalized", clics_from_moment(clock.finalized_ms),
        "end_of_updates", clics_from_moment(clics_has_ended(hall) ? last_ms : 0));
}

static size_t count_codes(const ContestState *hall G_GNUC_UNUSED)
{
    return VERDICT_NOT_RUN;
}

static json_t *view_code(const ContestState *hall G_GNUC_UNUSED, size_t code,
                         const Account *viewer G_GNUC_UNUSED)
{
    return json_pack("{ss ss sb sb}", "id", verdict_code_name(code), "name",
                     verdict_code_words(code), "penalty", code != VERDICT_AC && code < VERDICT_CE,
                     "solved", code == VERDICT_AC);
}

static const Collection JUDGEMENT_TYPES = {"judgement-types", count_codes, view_code, false,
                                           "id name penalty solved"};

static size_t count_languages(const ContestState *hall)
{
    return hall->plan->languages->len;
}

static json_t *view_language(const ContestState *hall, size_t index,
                             const Account *viewer G_GNUC_UNUSED)
{
    const Language *language = hall->plan->languages->pdata[index];
    json_t *extensions = json_array();
    for (char **extension = language->extensions; extension && *extension; extension++) {
        json_array_append_new(extensions, json_from_text(*extension));
    }
    return json_pack("{ss ss sb so}", "id", language->id, "name", language->name,
                     "entry_point_required", false, "extensions", extensions);
}

const Collection CLICS_LANGUAGES = {"languages", count_languages, view_language, false,
                                    "id name entry_point_required extensions"};

static size_t count_problems(const ContestState *hall)
{
    return hall->posed->len;
}

static json_t *view_problem(const ContestState *hall, size_t index, const Account *viewer)
{
    const Posed *posed = hall->posed->pdata[index];
    const Problem *problem = posed->edition->problem;
    double most = problem->root->scoring.max_score;
    if (!posed_are_shown(hall, viewer)) {
        return NULL;
    }
    return json_pack("{ss ss so si ss so si so*}", "id", posed->planned->id, "label",
                     posed->planned->label, "name", json_from_text(posed_name(posed)), "ordinal",
                     (int)index + 1, "rgb", posed->planned->rgb, "time_limit",
                     json_from_number(round(problem->limits.seconds * 1000) / 1000),
                     "test_data_count", (int)problem->tests->len, "max_score",
                     hall->plan->by_score && isfinite(most) ? json_from_number(most) : NULL);
}

const Collection CLICS_PROBLEMS = {
    "problems", count_problems, view_problem, false,
    "id label name ordinal rgb time_limit test_data_count max_score"};

static size_t count_teams(const ContestState *hall)
{
    return hall->teams->len;
}

static json_t *view_team(const ContestState *hall, size_t index,
                         const Account *viewer G_GNUC_UNUSED)
{
    const Team *team = hall->teams->pdata[index];
    return json_pack("{ss ss ss sb}", "id", team->id, "name", team->first->name, "label", team->id,
                     "hidden", team->enabled_accounts == 0);
}

const Collection CLICS_TEAMS = {"teams", count_teams, view_team, false, "id name label hidden"};

static size_t count_entries(const ContestState *hall)
{
    return hall->entries->len;
}

/* One that does not count is its own team's alone, so that no resolver takes it in. */
static bool is_listed(const ContestState *hall, const Entry *entry, const Account *viewer)
{
    return entry_counts(hall, entry) ||
           (!account_is_host(viewer) && entry_is_open_to(entry, viewer));
}

/* CLICS allows a reference only for one who can follow it. */
static json_t *refer_to_files(const ContestState *hall, const Entry *entry)
{
    return json_pack("[{so ss ss}]", "href",
                     json_sprintf("contests/%s/submissions/%" G_GINT64_FORMAT "/files",
                                  hall->plan->id, entry->id),
                     "filename", "files.zip", "mime", "application/zip");
}

static json_t *view_submission(const ContestState *hall, size_t index, const Account *viewer)
{
    const Entry *entry = hall->entries->pdata[index];
    if (!is_listed(hall, entry, viewer)) {
        return NULL;
    }
    return json_pack("{so ss ss ss so so sn so}", "id", number_id(entry->id), "language_id",
                     entry->language, "problem_id", entry->posed->planned->id, "team_id",
                     entry->account->team->id, "time", clics_from_moment(entry->time_ms),
                     "contest_time", contest_time(hall, entry->time_ms), "entry_point", "files",
                     entry_is_open_to(entry, viewer) ? refer_to_files(hall, entry) : json_array());
}

const Collection CLICS_SUBMISSIONS = {
    "submissions", count_entries, view_submission, true,
    "id language_id problem_id team_id time contest_time entry_point files"};

char *clics_judgement_id(const Entry *entry, gint64 round)
{
    return g_strdup_printf("%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT, entry->id, round);
}

bool clics_shows_judgement(const ContestState *hall, const Entry *entry, const Account *viewer)
{
    return is_listed(hall, entry, viewer) && entry_shows_verdict(hall, entry, viewer);
}

/* Beyond CLICS, as the IOI's standings need them. The first is what belongs to no subtask. */
static json_t *list_subtask_scores(const Entry *entry)
{
    json_t *scores = json_array();
    for (size_t index = 0; index < entry->scores->len; index++) {
        json_array_append_new(scores,
                              json_from_number(g_array_index(entry->scores, double, index)));
    }
    return scores;
}

static json_t *view_judgement(const ContestState *hall, size_t index, const Account *viewer)
{
    const Entry *entry = hall->entries->pdata[index];
    if (entry->code == VERDICT_NOT_RUN || !clics_shows_judgement(hall, entry, viewer)) {
        return NULL;
    }
    g_autofree char *id = clics_judgement_id(entry, entry->round);
    return json_pack(
        "{ss so ss so* so* so so so so so}", "id", id, "submission_id", number_id(entry->id),
        "judgement_type_id", verdict_code_name(entry->code), "score",
        hall->plan->by_score ? json_from_number(fmax(entry_score(entry), 0)) : NULL,
        "subtask_scores", hall->plan->by_score ? list_subtask_scores(entry) : NULL, "start_time",
        clics_from_moment(entry->started_ms), "start_contest_time",
        contest_time(hall, entry->started_ms), "end_time", clics_from_moment(entry->ended_ms),
        "end_contest_time", contest_time(hall, entry->ended_ms), "max_run_time",
        json_from_number(ceil(entry->cpu_ms) / 1000));
}

const Collection CLICS_JUDGEMENTS = {
    "judgements", count_entries, view_judgement, true,
    "id submission_id judgement_type_id score subtask_scores start_time "
    "start_contest_time end_time end_contest_time max_run_time"};

static size_t count_notes(const ContestState *hall)
{
    return hall->notes->len;
}

/* A public answer does not refer to a question that its reader cannot see. */
static json_t *view_note(const ContestState *hall, size_t index, const Account *viewer)
{
    const Note *note = hall->notes->pdata[index];
    const Team *recipient = note_recipient(note);
    bool shows_question = note->reply_to && note_is_shown(hall, note->reply_to, viewer);
    if (!note_is_shown(hall, note, viewer)) {
        return NULL;
    }
    return json_pack("{so ss? ss? so? ss? ss so so}", "id", number_id(note->id), "from_team_id",
                     note->account->team->id, "to_team_id", recipient ? recipient->id : NULL,
                     "reply_to_id", shows_question ? number_id(note->reply_to->id) : NULL,
                     "problem_id", note->posed ? note->posed->planned->id : NULL, "text",
                     note->text, "time", clics_from_moment(note->time_ms), "contest_time",
                     contest_time(hall, note->time_ms));
}

const Collection CLICS_CLARIFICATIONS = {
    "clarifications", count_notes, view_note, true,
    "id from_team_id to_team_id reply_to_id problem_id text time contest_time"};

/* The winner, and then under the ICPC's rules the first to solve each problem. */
static size_t count_awards(const ContestState *hall)
{
    return 1 + (hall->plan->by_score ? 0 : hall->posed->len);
}

static json_t *list_winners(const ContestState *hall)
{
    json_auto_t *rows = boards_rows(hall, true);
    const char *key = hall->plan->by_score ? "score" : "num_solved";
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

static json_t *list_first_solver(const ContestState *hall, const Posed *posed)
{
    for (size_t index = 0; index < hall->entries->len; index++) {
        const Entry *entry = hall->entries->pdata[index];
        const Team *team = entry->account->team;
        if (entry->posed == posed && entry->code == VERDICT_AC && entry_is_ranked(hall, entry)) {
            return json_pack("[s]", team->id);
        }
    }
    return json_array();
}

/* There are none until the results are final, and the freeze hides them all. */
static json_t *view_award(const ContestState *hall, size_t index, const Account *viewer)
{
    if (!hall->clock.finalized_ms || (clock_is_frozen(hall) && !account_is_host(viewer))) {
        return NULL;
    }
    if (index == 0) {
        return json_pack("{ss ss so}", "id", "winner", "citation", "Contest winner", "team_ids",
                         list_winners(hall));
    }
    const Posed *posed = hall->posed->pdata[index - 1];
    return json_pack("{ss+ ss+ so}", "id", "first-to-solve-", posed->planned->id, "citation",
                     "First to solve problem ", posed->planned->label, "team_ids",
                     list_first_solver(hall, posed));
}

static const Collection AWARDS = {"awards", count_awards, view_award, false,
                                  "id citation team_ids"};

const Collection *const CLICS_COLLECTIONS[] = {
    &JUDGEMENT_TYPES,  &CLICS_LANGUAGES,      &CLICS_PROBLEMS, &CLICS_TEAMS, &CLICS_SUBMISSIONS,
    &CLICS_JUDGEMENTS, &CLICS_CLARIFICATIONS, &AWARDS,         NULL,
};

json_t *clics_list(const ContestState *hall, const Collection *collection, const Account *viewer)
{
    json_t *list = json_array();
    for (size_t index = 0; index < collection->count(hall); index++) {
        json_array_append_new(list, collection->view(hall, index, viewer));
    }
    return list;
}
