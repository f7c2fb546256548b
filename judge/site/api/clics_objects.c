#include "site/api/clics_objects.h"

#include "base/json.h"
#include "language/output_files.h"
#include "site/contest/clarification.h"
#include "site/contest/clics_time.h"
#include "site/contest/scoreboard.h"
#include "site/contest/standings/feed.h"
#include "site/problem_cache.h"

enum { PIECE_OBJECTS = 100 };

static json_t *number_id(gint64 id)
{
    return json_sprintf("%" G_GINT64_FORMAT, id);
}

static json_t *contest_time(const Access *access, gint64 unix_ms)
{
    return clics_time_from_span(clock_contest_ms(access->contest, unix_ms));
}

/* DOMjudge's client needs the `shortname`. */
json_t *clics_objects_contest(const Contest *contest)
{
    StandingsRules rules = clock_rules(contest);
    json_t *freeze = NULL;
    if (rules.freeze_ms < rules.duration_ms) {
        freeze = clics_time_from_span(rules.duration_ms - rules.freeze_ms);
    }
    json_t *view =
        json_pack("{ss ss ss ss so so so?}", "id", contest->id, "name", contest->name,
                  "formal_name", contest->name, "shortname", contest->id, "start_time",
                  clics_time_from_moment(clock_start_ms(contest)), "duration",
                  clics_time_from_span(rules.duration_ms), "scoreboard_freeze_duration", freeze);
    if (rules.by_score) {
        json_object_set_new(view, "scoreboard_type", json_string("score"));
    } else {
        json_object_set_new(view, "scoreboard_type", json_string("pass-fail"));
        json_object_set_new(view, "penalty_time", json_integer(rules.penalty_minutes));
    }
    return view;
}

bool clics_objects_are_final(const Access *access)
{
    return access->contest->clock.finalized_ms && !clock_is_frozen(access->contest, access->now_ms);
}

/* Null until it has happened. */
static void put_moment(json_t *object, const char *key, bool has_happened, gint64 unix_ms)
{
    json_object_set_new(object, key, has_happened ? clics_time_from_moment(unix_ms) : json_null());
}

json_t *clics_objects_state(const Access *access)
{
    const Contest *contest = access->contest;
    StandingsRules rules = clock_rules(contest);
    ContestClock clock = contest->clock;
    ContestPhase phase = access_phase(access);
    gint64 start_ms = clock_start_ms(contest);
    gint64 frozen_ms = clock_has_frozen(contest, access->now_ms) ? start_ms + rules.freeze_ms : 0;
    gint64 last_ms = MAX(clock.finalized_ms, clock.thawed_ms) + 1;
    json_t *view = json_object();
    put_moment(view, "started", phase != PHASE_BEFORE, start_ms);
    put_moment(view, "frozen", frozen_ms != 0, frozen_ms);
    put_moment(view, "ended", phase == PHASE_OVER, start_ms + rules.duration_ms);
    put_moment(view, "thawed", clock.thawed_ms != 0, clock.thawed_ms);
    put_moment(view, "finalized", clock.finalized_ms != 0, clock.finalized_ms);
    put_moment(view, "end_of_updates", clics_objects_are_final(access), last_ms);
    return view;
}

static json_t *list_judgement_types(const Access *access, ClicsRange *range,
                                    GError **error G_GNUC_UNUSED)
{
    json_t *list = json_array();
    for (VerdictCode code = VERDICT_AC; code < VERDICT_NOT_RUN; code++) {
        json_array_append_new(list, json_pack("{ss ss sb sb}", "id", verdict_code_name(code),
                                              "name", verdict_code_words(code), "penalty",
                                              verdict_code_is_failed_test(code), "solved",
                                              code == VERDICT_AC));
    }
    if (access->contest->rules.by_score) {
        json_array_append_new(list, json_pack("{ss ss sb sb}", "id", FEED_PARTLY_ACCEPTED, "name",
                                              "partly accepted", "penalty", false, "solved", true));
    }
    range->after = range->last;
    return list;
}

static const ClicsCollection JUDGEMENT_TYPES = {"judgement-types", list_judgement_types,
                                                .properties = "id name penalty solved"};

static json_t *view_language(const Language *language)
{
    json_t *extensions = json_array();
    for (char **extension = language->extensions; extension && *extension; extension++) {
        json_array_append_new(extensions, json_from_text(*extension));
    }
    return json_pack("{ss ss sb so}", "id", language->id, "name", language->name,
                     "entry_point_required", false, "extensions", extensions);
}

static bool takes_outputs(const Access *access)
{
    const Contest *contest = access->contest;
    for (size_t index = 0; index < contest->problems->len; index++) {
        g_autoptr(ProblemVersion) version =
            problem_cache_find(access->site, contest->problems->pdata[index]);
        if (version && version->problem->is_output_only) {
            return true;
        }
    }
    return false;
}

static json_t *list_languages(const Access *access, ClicsRange *range, GError **error G_GNUC_UNUSED)
{
    json_t *list = json_array();
    for (size_t index = 0; index < access->contest->languages->len; index++) {
        json_array_append_new(list, view_language(access->contest->languages->pdata[index]));
    }
    if (takes_outputs(access)) {
        json_array_append_new(list, view_language(&OUTPUT_FILES));
    }
    range->after = range->last;
    return list;
}

const ClicsCollection CLICS_LANGUAGES = {"languages", list_languages,
                                         .properties = "id name entry_point_required extensions"};

static json_t *view_problem(const Contest *contest, const ContestProblem *problem)
{
    double seconds = round(problem->seconds * 1000) / 1000;
    json_t *view = json_pack("{ss ss so si ss so si}", "id", problem->id, "label", problem->label,
                             "name", json_from_text(problem->name), "ordinal",
                             (int)problem->index + 1, "rgb", problem->rgb, "time_limit",
                             json_from_number(seconds), "test_data_count", problem->test_count);
    if (contest->rules.by_score && isfinite(problem->max_score)) {
        json_object_set_new(view, "max_score", json_from_number(problem->max_score));
    }
    return view;
}

static json_t *list_problems(const Access *access, ClicsRange *range, GError **error G_GNUC_UNUSED)
{
    json_t *list = json_array();
    for (size_t index = 0; index < access->contest->problems->len; index++) {
        const ContestProblem *problem = access->contest->problems->pdata[index];
        if (access_lists_problem(access, problem)) {
            json_array_append_new(list, view_problem(access->contest, problem));
        }
    }
    range->after = range->last;
    return list;
}

const ClicsCollection CLICS_PROBLEMS = {
    "problems", list_problems,
    .properties = "id label name ordinal rgb time_limit test_data_count max_score"};

/* One that is not official is listed only for its own members, so that no resolver ranks it. */
static json_t *list_teams(const Access *access, ClicsRange *range, GError **error)
{
    json_auto_t *list = json_array();
    g_autoptr(StoreRows) rows = store_select(
        access->site->store, error,
        "SELECT key, id, name, is_hidden OR kind != 'official' FROM teams WHERE +contest = ?"
        " AND key > ? AND key <= ? AND (kind = 'official' OR key = ?) ORDER BY key LIMIT ?",
        "iiiid", access->contest->key, range->after, range->last, access_team_key(access),
        PIECE_OBJECTS);
    while (store_next(rows, error)) {
        range->after = store_integer(rows, 0);
        json_array_append_new(list, json_pack("{ss ss ss sb}", "id", store_text(rows, 1), "name",
                                              store_text(rows, 2), "label", store_text(rows, 1),
                                              "hidden", (int)store_integer(rows, 3)));
    }
    if (json_array_size(list) < PIECE_OBJECTS) {
        range->after = range->last;
    }
    return *error ? NULL : json_incref(list);
}

const ClicsCollection CLICS_TEAMS = {"teams", list_teams,
                                     "SELECT max(key) FROM teams WHERE contest = ?", false,
                                     "id name label hidden"};

/* One that does not count is listed only for its own team, so that no resolver ranks it. */
static bool is_listed(const Access *access, const ContestSubmission *submission)
{
    if (contest_submission_counts(access->contest, submission)) {
        return access->contest->origin != ORIGIN_LIBRARY ||
               access_is_team_or_host(access, submission->team_key);
    }
    return !access_is_host(access) && access_is_team_or_host(access, submission->team_key);
}

/* CLICS allows a file reference only for a viewer who may download it. */
static json_t *refer_to_files(const Access *access, const ContestSubmission *submission)
{
    if (!access_is_team_or_host(access, submission->team_key)) {
        return json_array();
    }
    return json_pack("[{so ss ss}]", "href",
                     json_sprintf("contests/%s/submissions/%" G_GINT64_FORMAT "/files",
                                  access->contest->id, submission->id),
                     "filename", "files.zip", "mime", "application/zip");
}

/* NULL if it is not for this viewer. */
typedef json_t *SubmissionView(const Access *access, const ContestSubmission *submission);

static json_t *list_by_submission(const Access *access, ClicsRange *range, SubmissionView *view,
                                  GError **error)
{
    SubmissionQuery query = {range->after, range->last + 1, .limit = PIECE_OBJECTS};
    g_autoptr(GPtrArray) found =
        contest_submission_list(access->site, access->contest, query, error);
    if (!found) {
        return NULL;
    }
    json_t *list = json_array();
    for (size_t index = 0; index < found->len; index++) {
        const ContestSubmission *submission = found->pdata[index];
        json_array_append_new(list, view(access, submission));
        range->after = submission->id;
    }
    if (found->len < PIECE_OBJECTS) {
        range->after = range->last;
    }
    return list;
}

static json_t *view_submission(const Access *access, const ContestSubmission *submission)
{
    if (!is_listed(access, submission)) {
        return NULL;
    }
    return json_pack("{so ss ss ss so so sn so}", "id", number_id(submission->id), "language_id",
                     submission->language, "problem_id", submission->problem->id, "team_id",
                     submission->team_id, "time", clics_time_from_moment(submission->time_ms),
                     "contest_time", contest_time(access, submission->time_ms), "entry_point",
                     "files", refer_to_files(access, submission));
}

static json_t *list_submissions(const Access *access, ClicsRange *range, GError **error)
{
    return list_by_submission(access, range, view_submission, error);
}

#define LAST_SUBMISSION "SELECT max(id) FROM submissions WHERE contest = ?"

const ClicsCollection CLICS_SUBMISSIONS = {
    "submissions", list_submissions, LAST_SUBMISSION, true,
    "id language_id problem_id team_id time contest_time entry_point files"};

char *clics_objects_judgement_id(gint64 submission, gint64 round)
{
    return g_strdup_printf("%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT, submission, round);
}

bool clics_objects_shows_judgement(const Access *access, const ContestSubmission *submission)
{
    return is_listed(access, submission) &&
           (access_is_team_or_host(access, submission->team_key) ||
            contest_submission_is_public(access->contest, submission));
}

static json_t *view_judgement(const Access *access, const ContestSubmission *submission)
{
    if (submission->code == VERDICT_NOT_RUN || !clics_objects_shows_judgement(access, submission)) {
        return NULL;
    }
    g_autofree char *id = clics_objects_judgement_id(submission->id, submission->round);
    json_t *view = json_pack("{ss so ss}", "id", id, "submission_id", number_id(submission->id),
                             "judgement_type_id", verdict_code_name(submission->code));
    if (access->contest->rules.by_score) {
        double points = fmax(contest_submission_score(submission), 0);
        json_object_set_new(view, "score", json_from_number(points));
        if (points > 0 && verdict_code_is_failed_test(submission->code)) {
            json_object_set_new(view, "verdict", json_string(verdict_code_name(submission->code)));
            json_object_set_new(view, "judgement_type_id", json_string(FEED_PARTLY_ACCEPTED));
        }
        /* Beyond CLICS, as the IOI's standings need them. The first belongs to no subtask. */
        json_t *scores = json_array();
        for (size_t index = 0; index < json_array_size(submission->scores); index++) {
            double score = json_number_value(json_array_get(submission->scores, index));
            json_array_append_new(scores, json_from_number(score));
        }
        json_object_set_new(view, "subtask_scores", scores);
    }
    /* How long a program ran can tell its author of a secret test. */
    bool shows_times = access_disclosure(access) > DISCLOSE_VERDICTS;
    gint64 started_ms = shows_times ? submission->started_ms : submission->time_ms;
    gint64 ended_ms = shows_times ? submission->ended_ms : submission->time_ms;
    json_object_set_new(view, "start_time", clics_time_from_moment(started_ms));
    json_object_set_new(view, "start_contest_time", contest_time(access, started_ms));
    json_object_set_new(view, "end_time", clics_time_from_moment(ended_ms));
    json_object_set_new(view, "end_contest_time", contest_time(access, ended_ms));
    if (shows_times) {
        json_object_set_new(view, "max_run_time",
                            json_from_number(ceil(submission->cpu_ms) / 1000));
    }
    return view;
}

static json_t *list_judgements(const Access *access, ClicsRange *range, GError **error)
{
    return list_by_submission(access, range, view_judgement, error);
}

const ClicsCollection CLICS_JUDGEMENTS = {
    "judgements", list_judgements, LAST_SUBMISSION, true,
    "id submission_id judgement_type_id verdict score subtask_scores start_time "
    "start_contest_time end_time end_contest_time max_run_time"};

/* A public answer does not refer to a question that its reader cannot see. */
static json_t *view_clarification(const Access *access, const Clarification *clarification)
{
    bool refers = clarification->reply_to && clarification->shows_question;
    return json_pack(
        "{so ss? ss? so? ss? ss so so}", "id", number_id(clarification->id), "from_team_id",
        clarification->from_team_id, "to_team_id", clarification->to_team_id, "reply_to_id",
        refers ? number_id(clarification->reply_to) : NULL, "problem_id", clarification->problem,
        "text", clarification->text, "time", clics_time_from_moment(clarification->time_ms),
        "contest_time", contest_time(access, clarification->time_ms));
}

static json_t *list_clarifications(const Access *access, ClicsRange *range, GError **error)
{
    g_autoptr(GPtrArray) found = clarification_list(access, range->after, range->last + 1, error);
    if (!found) {
        return NULL;
    }
    json_t *list = json_array();
    for (size_t index = 0; index < found->len; index++) {
        json_array_append_new(list, view_clarification(access, found->pdata[index]));
    }
    range->after = range->last;
    return list;
}

const ClicsCollection CLICS_CLARIFICATIONS = {
    "clarifications", list_clarifications, "SELECT max(id) FROM clarifications WHERE contest = ?",
    true, "id from_team_id to_team_id reply_to_id problem_id text time contest_time"};

static json_t *list_winners(const json_t *rows, bool by_score)
{
    const char *key = by_score ? "score" : "num_solved";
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

static json_t *list_first_solver(const json_t *rows, const ContestProblem *problem)
{
    json_t *ids = json_array();
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        const json_t *cell = json_array_get(json_object_get(row, "problems"), problem->index);
        if (json_object_get(cell, "first_to_solve")) {
            json_array_append(ids, json_object_get(row, "team_id"));
        }
    }
    return ids;
}

/*
 * The winner, and under the ICPC's rules the first to solve each problem. There are none until the
 * results are final, and the freeze hides them all.
 */
static json_t *list_awards(const Access *access, ClicsRange *range, GError **error)
{
    const Contest *contest = access->contest;
    range->after = range->last;
    if (!contest->clock.finalized_ms ||
        !(clics_objects_are_final(access) || access_is_host(access))) {
        return json_array();
    }
    json_auto_t *board = scoreboard_view(access, SCOREBOARD_FULL, error);
    if (!board) {
        return NULL;
    }
    const json_t *rows = json_object_get(board, "rows");
    json_t *list = json_pack("[{ss ss so}]", "id", "winner", "citation", "Contest winner",
                             "team_ids", list_winners(rows, contest->rules.by_score));
    for (size_t index = 0; !contest->rules.by_score && index < contest->problems->len; index++) {
        const ContestProblem *problem = contest->problems->pdata[index];
        json_array_append_new(list, json_pack("{ss+ ss+ so}", "id", "first-to-solve-", problem->id,
                                              "citation", "First to solve problem ", problem->label,
                                              "team_ids", list_first_solver(rows, problem)));
    }
    return list;
}

static const ClicsCollection AWARDS = {"awards", list_awards, .properties = "id citation team_ids"};

const ClicsCollection *const CLICS_COLLECTIONS[] = {
    &JUDGEMENT_TYPES,  &CLICS_LANGUAGES,      &CLICS_PROBLEMS, &CLICS_TEAMS, &CLICS_SUBMISSIONS,
    &CLICS_JUDGEMENTS, &CLICS_CLARIFICATIONS, &AWARDS,         NULL,
};

bool clics_objects_range(const Access *access, const ClicsCollection *collection, ClicsRange *range,
                         GError **error)
{
    *range = (ClicsRange){0, 1};
    if (collection->last_number) {
        range->last = store_select_number(access->site->store, error, collection->last_number, "i",
                                          access->contest->key);
    }
    return range->last >= 0;
}

json_t *clics_objects_next_piece(const Access *access, const ClicsCollection *collection,
                                 ClicsRange *range, GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&access->site->listing_lock);
    return collection->list(access, range, error);
}

json_t *clics_objects_list(const Access *access, const ClicsCollection *collection, GError **error)
{
    json_auto_t *list = json_array();
    ClicsRange range;
    if (!clics_objects_range(access, collection, &range, error)) {
        return NULL;
    }
    while (range.after < range.last) {
        json_auto_t *piece = collection->list(access, &range, error);
        if (!piece) {
            return NULL;
        }
        json_array_extend(list, piece);
    }
    return json_incref(list);
}

json_t *clics_objects_read(const Access *access, const ClicsCollection *collection, gint64 number,
                           GError **error)
{
    if (number <= 0 || number == G_MAXINT64) {
        return NULL;
    }
    json_auto_t *list = collection->list(access, &(ClicsRange){number - 1, number}, error);
    return json_incref(json_array_get(list, 0));
}
