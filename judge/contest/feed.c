/*
 * A feed may name an object before it defines it, and may change or delete anything. So nothing is
 * interpreted until all of its events have been replayed.
 */
#include "contest/feed.h"

#include "contest/clics_time.h"
#include "contest/feed_events.h"

#define MINUTE_MS 60000
#define USUAL_PENALTY_MINUTES 20
#define MAX_PENALTY_MINUTES 1000000

typedef struct {
    const char *name;
    const FeedEvents *events;
    Feed *feed;
    GHashTable *team_places;    /* by id: the index in the field, plus 1 */
    GHashTable *problem_places; /* the same */
    GHashTable *judgements;     /* by submission id: the FeedObject that counts */
} Reading;

static const char *text_at(const FeedObject *object, const char *key)
{
    return json_string_value(json_object_get(object->data, key));
}

static bool is_given(const json_t *value)
{
    return value && !json_is_null(value);
}

static bool refuse(const Reading *reading, const FeedObject *object, const char *key,
                   const char *wanted, GError **error)
{
    const json_t *value = json_object_get(object->data, key);
    g_autofree char *shown = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) : NULL;
    return error_input(error, "%s:%zu: %s must be %s, %s %.60s", reading->name, object->line, key,
                       wanted, shown ? "not" : "but is", shown ?: "missing");
}

static bool read_span(const Reading *reading, const FeedObject *object, const char *key,
                      gint64 *span_ms, GError **error)
{
    return clics_parse_span(text_at(object, key), span_ms) ||
           refuse(reading, object, key, "a time such as \"1:30:00\"", error);
}

/* Leaves `unix_ms` alone if the object has none. */
static bool read_moment(const Reading *reading, const FeedObject *object, const char *key,
                        gint64 *unix_ms, GError **error)
{
    return !is_given(json_object_get(object->data, key)) ||
           (clics_parse_moment(text_at(object, key), unix_ms) && *unix_ms >= 0) ||
           refuse(reading, object, key, "a moment such as \"2026-03-01T18:00:00Z\"", error);
}

/* A number of minutes in 2023-06, and a time in 2026-01. */
static bool read_penalty(const Reading *reading, const FeedObject *contest, GError **error)
{
    const json_t *value = json_object_get(contest->data, "penalty_time");
    double minutes = is_given(value) ? -1 : USUAL_PENALTY_MINUTES;
    gint64 span_ms = 0;
    if (json_is_number(value)) {
        minutes = json_number_value(value);
    } else if (clics_parse_span(json_string_value(value), &span_ms)) {
        minutes = (double)span_ms / MINUTE_MS;
    }
    Rules *rules = &reading->feed->rules;
    rules->penalty_minutes = (unsigned)CLAMP(minutes, 0, MAX_PENALTY_MINUTES);
    return rules->penalty_minutes == minutes ||
           refuse(reading, contest, "penalty_time", "whole minutes, as 20 or \"0:20:00\"", error);
}

static bool read_contest(const Reading *reading, const FeedObject *contest, GError **error)
{
    Feed *feed = reading->feed;
    const char *type = text_at(contest, "scoreboard_type") ?: "pass-fail";
    feed->title = g_strdup(text_at(contest, "formal_name") ?: text_at(contest, "name") ?: "");
    feed->rules.by_score = strcmp(type, "score") == 0;
    if (!feed->rules.by_score && strcmp(type, "pass-fail") != 0) {
        return refuse(reading, contest, "scoreboard_type", "\"pass-fail\" or \"score\"", error);
    }
    gint64 frozen_ms = 0;
    if (!read_span(reading, contest, "duration", &feed->rules.duration_ms, error) ||
        (is_given(json_object_get(contest->data, "scoreboard_freeze_duration")) &&
         !read_span(reading, contest, "scoreboard_freeze_duration", &frozen_ms, error))) {
        return false;
    }
    feed->rules.freeze_ms = frozen_ms > 0 ? feed->rules.duration_ms - frozen_ms : NEVER_MS;
    return read_moment(reading, contest, "start_time", &feed->start_unix_ms, error) &&
           read_penalty(reading, contest, error);
}

static bool read_state(const Reading *reading, GError **error)
{
    static const char *const STAGES[] = {"started", "frozen",    "ended",
                                         "thawed",  "finalized", "end_of_updates"};
    const FeedObject *state = feed_events_find(reading->events, TOPIC_STATE, "");
    for (size_t index = 0; index < G_N_ELEMENTS(STAGES); index++) {
        gint64 unix_ms = 0;
        if (state && !read_moment(reading, state, STAGES[index], &unix_ms, error)) {
            return false;
        }
        json_object_set_new(reading->feed->state, STAGES[index], clics_from_moment(unix_ms));
    }
    return true;
}

static char *alphabetical_key(const FeedObject *team)
{
    return standings_name_key(text_at(team, "name") ?: team->id);
}

static int compare_names(const void *left, const void *right)
{
    g_autofree char *a = alphabetical_key(*(const FeedObject *const *)left);
    g_autofree char *b = alphabetical_key(*(const FeedObject *const *)right);
    return strcmp(a, b);
}

static int compare_ordinals(const void *left, const void *right)
{
    double a = json_number_value(json_object_get((*(FeedObject *const *)left)->data, "ordinal"));
    double b = json_number_value(json_object_get((*(FeedObject *const *)right)->data, "ordinal"));
    return (a > b) - (a < b);
}

static bool is_on_board(const FeedObject *team, const FeedObject *contest)
{
    const json_t *main_group = json_object_get(contest->data, "main_scoreboard_group_id");
    const json_t *groups = json_object_get(team->data, "group_ids");
    bool belongs = !is_given(main_group);
    for (size_t index = 0; index < json_array_size(groups); index++) {
        belongs = belongs || json_equal(json_array_get(groups, index), main_group);
    }
    return belongs && !json_is_true(json_object_get(team->data, "hidden"));
}

static void read_teams(const Reading *reading, const FeedObject *contest)
{
    GPtrArray *ids = reading->feed->field.team_ids;
    g_autoptr(GPtrArray) teams = feed_events_list(reading->events, TOPIC_TEAMS);
    g_ptr_array_sort(teams, compare_names);
    for (size_t index = 0; index < teams->len; index++) {
        const FeedObject *team = teams->pdata[index];
        if (is_on_board(team, contest)) {
            const char *name = text_at(team, "display_name") ?: text_at(team, "name") ?: team->id;
            g_ptr_array_add(ids, g_strdup(team->id));
            g_hash_table_insert(reading->team_places, team->id, GUINT_TO_POINTER(ids->len));
            g_hash_table_insert(reading->feed->team_names, g_strdup(team->id), g_strdup(name));
        }
    }
}

static void read_problems(const Reading *reading)
{
    GPtrArray *ids = reading->feed->field.problem_ids;
    g_autoptr(GPtrArray) problems = feed_events_list(reading->events, TOPIC_PROBLEMS);
    g_ptr_array_sort(problems, compare_ordinals);
    for (size_t index = 0; index < problems->len; index++) {
        const FeedObject *problem = problems->pdata[index];
        g_ptr_array_add(ids, g_strdup(problem->id));
        g_hash_table_insert(reading->problem_places, problem->id, GUINT_TO_POINTER(ids->len));
        g_ptr_array_add(reading->feed->problem_labels,
                        g_strdup(text_at(problem, "label") ?: problem->id));
    }
}

/* In 2026-01, a public feed may give only the simplified verdict. */
static const char *verdict_key(const FeedObject *judgement)
{
    return is_given(json_object_get(judgement->data, "judgement_type_id"))
               ? "judgement_type_id"
               : "simplified_judgement_type_id";
}

static bool is_finished(const FeedObject *judgement)
{
    return is_given(json_object_get(judgement->data, verdict_key(judgement)));
}

/* Unless `current` decides, a verdict stands until a judgement that began later has finished. */
static bool supersedes(const FeedObject *newer, const FeedObject *older)
{
    bool newer_is_current = json_is_true(json_object_get(newer->data, "current"));
    if (newer_is_current != json_is_true(json_object_get(older->data, "current"))) {
        return newer_is_current;
    }
    if (is_finished(newer) != is_finished(older)) {
        return is_finished(newer);
    }
    gint64 newer_ms = 0;
    gint64 older_ms = 0;
    return !clics_parse_moment(text_at(newer, "start_time"), &newer_ms) ||
           !clics_parse_moment(text_at(older, "start_time"), &older_ms) || newer_ms >= older_ms;
}

static bool choose_judgements(const Reading *reading, GError **error)
{
    g_autoptr(GPtrArray) judgements = feed_events_list(reading->events, TOPIC_JUDGEMENTS);
    for (size_t index = 0; index < judgements->len; index++) {
        FeedObject *judgement = judgements->pdata[index];
        const char *submission = text_at(judgement, "submission_id");
        if (!submission) {
            return refuse(reading, judgement, "submission_id", "a string", error);
        }
        const FeedObject *rival = g_hash_table_lookup(reading->judgements, submission);
        /* "valid" is DOMjudge's older word for "current". */
        if (!json_is_false(json_object_get(judgement->data, "current")) &&
            !json_is_false(json_object_get(judgement->data, "valid")) &&
            (!rival || supersedes(judgement, rival))) {
            g_hash_table_insert(reading->judgements, (char *)submission, judgement);
        }
    }
    return true;
}

/* What a judgement type says of itself comes before what its code usually means. */
static Result result_of(const char *code, const FeedObject *type, Rules rules)
{
    const json_t *solved = type ? json_object_get(type->data, "solved") : NULL;
    const json_t *penalty = type ? json_object_get(type->data, "penalty") : NULL;
    if (json_is_boolean(solved) ? json_is_true(solved) : strcmp(code, "AC") == 0) {
        return RESULT_SOLVED;
    }
    if (json_is_boolean(penalty) && !rules.by_score) {
        return json_is_true(penalty) ? RESULT_REJECTED : RESULT_FREE;
    }
    return strcmp(code, "CE") == 0 || strcmp(code, "JE") == 0 ? RESULT_FREE : RESULT_REJECTED;
}

/* CLICS has no scores for subtasks; `judge serve` adds them. */
static void read_scores(const Reading *reading, const FeedObject *judgement, Attempt *attempt)
{
    const json_t *parts = json_object_get(judgement->data, "subtask_scores");
    const json_t *whole = json_object_get(judgement->data, "score");
    attempt->score_count = MAX(json_array_size(parts), 1);
    double *points = g_new(double, attempt->score_count);
    for (size_t index = 0; index < attempt->score_count; index++) {
        points[index] = json_number_value(json_array_get(parts, index) ?: whole);
    }
    g_ptr_array_add(reading->feed->scores, points);
    attempt->scores = points;
}

static bool read_verdict(const Reading *reading, const FeedObject *judgement, Attempt *attempt,
                         GError **error)
{
    const char *key = verdict_key(judgement);
    const char *code = text_at(judgement, key);
    const FeedObject *type = feed_events_find(reading->events, TOPIC_JUDGEMENT_TYPES, code);
    bool has_types = g_hash_table_size(reading->events->objects[TOPIC_JUDGEMENT_TYPES]) > 0;
    if (!code || (has_types && !type)) {
        return refuse(reading, judgement, key, "one of the feed's judgement-types", error);
    }
    attempt->result = result_of(code, type, reading->feed->rules);
    const json_t *score = json_object_get(judgement->data, "score");
    if (!reading->feed->rules.by_score || (!is_given(score) && attempt->result != RESULT_SOLVED)) {
        return true;
    }
    if (!json_is_number(score)) {
        return refuse(reading, judgement, "score", "a number in a score contest", error);
    }
    read_scores(reading, judgement, attempt);
    return true;
}

/* Sets `is_stray` if its team or problem is not in the feed. The jury's own have no team. */
static bool read_submission(const Reading *reading, const FeedObject *submission, bool *is_stray,
                            GError **error)
{
    const char *team = text_at(submission, "team_id");
    const char *problem = text_at(submission, "problem_id");
    if (!problem || (!team && is_given(json_object_get(submission->data, "team_id")))) {
        return refuse(reading, submission, problem ? "team_id" : "problem_id", "a string", error);
    }
    *is_stray = !feed_events_find(reading->events, TOPIC_PROBLEMS, problem) ||
                (team && !feed_events_find(reading->events, TOPIC_TEAMS, team));
    if (*is_stray || !team || !g_hash_table_contains(reading->team_places, team)) {
        return true;
    }
    Attempt attempt = {
        .team = GPOINTER_TO_UINT(g_hash_table_lookup(reading->team_places, team)) - 1,
        .problem = GPOINTER_TO_UINT(g_hash_table_lookup(reading->problem_places, problem)) - 1,
        .result = RESULT_PENDING,
    };
    const FeedObject *judgement = g_hash_table_lookup(reading->judgements, submission->id);
    if (!read_span(reading, submission, "contest_time", &attempt.time_ms, error) ||
        (judgement && is_finished(judgement) &&
         !read_verdict(reading, judgement, &attempt, error))) {
        return false;
    }
    g_array_append_val(reading->feed->field.attempts, attempt);
    return true;
}

static bool read_submissions(const Reading *reading, GError **error)
{
    g_autoptr(GPtrArray) submissions = feed_events_list(reading->events, TOPIC_SUBMISSIONS);
    size_t strays = 0;
    size_t first_line = 0;
    for (size_t index = 0; index < submissions->len; index++) {
        const FeedObject *submission = submissions->pdata[index];
        bool is_stray = false;
        if (!read_submission(reading, submission, &is_stray, error)) {
            return false;
        }
        if (is_stray && strays++ == 0) {
            first_line = submission->line;
        }
    }
    if (strays > 0) {
        g_ptr_array_add(reading->feed->warnings,
                        g_strdup_printf("%s:%zu: the feed lacks this submission's team or problem; "
                                        "left out %zu such in all",
                                        reading->name, first_line, strays));
    }
    return true;
}

static bool interpret(Feed *feed, const FeedEvents *events, const char *name, GError **error)
{
    const FeedObject *contest = feed_events_find(events, TOPIC_CONTEST, "");
    if (!contest) {
        return error_input(error, "%s: there is no \"contest\" event; is it a whole CLICS feed?",
                           name);
    }
    g_autoptr(GHashTable) teams = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) problems = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) judgements = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {name, events, feed, teams, problems, judgements};
    read_teams(&reading, contest);
    read_problems(&reading);
    return read_contest(&reading, contest, error) && read_state(&reading, error) &&
           choose_judgements(&reading, error) && read_submissions(&reading, error);
}

static void warn_of_skipped_lines(Feed *feed, const FeedEvents *events, const char *name)
{
    if (events->odd_line) {
        g_ptr_array_add(feed->warnings,
                        g_strdup_printf("%s:%zu: left out events of unknown type, such as \"%s\"",
                                        name, events->odd_line, events->odd_type));
    }
    if (events->cut_line) {
        g_ptr_array_add(
            feed->warnings,
            g_strdup_printf("%s:%zu: the last line breaks off; left out", name, events->cut_line));
    }
}

Feed *feed_read(FILE *stream, const char *name, GError **error)
{
    g_autoptr(FeedEvents) events = feed_events_read(stream, name, error);
    if (!events) {
        return NULL;
    }
    g_autoptr(Feed) feed = g_new(Feed, 1);
    *feed = (Feed){
        .field.team_ids = g_ptr_array_new_with_free_func(g_free),
        .field.problem_ids = g_ptr_array_new_with_free_func(g_free),
        .field.attempts = g_array_new(false, false, sizeof(Attempt)),
        .team_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .problem_labels = g_ptr_array_new_with_free_func(g_free),
        .scores = g_ptr_array_new_with_free_func(g_free),
        .state = json_object(),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    warn_of_skipped_lines(feed, events, name);
    return interpret(feed, events, name, error) ? g_steal_pointer(&feed) : NULL;
}

void feed_free(Feed *feed)
{
    g_free(feed->title);
    g_ptr_array_unref(feed->field.team_ids);
    g_ptr_array_unref(feed->field.problem_ids);
    g_array_unref(feed->field.attempts);
    g_hash_table_unref(feed->team_names);
    g_ptr_array_unref(feed->problem_labels);
    g_ptr_array_unref(feed->scores);
    json_decref(feed->state);
    g_ptr_array_unref(feed->warnings);
    g_free(feed);
}

bool feed_has_reached(const Feed *feed, const char *stage)
{
    return is_given(json_object_get(feed->state, stage));
}

json_t *feed_scoreboard(const Feed *feed, Rules rules)
{
    gint64 latest_ms = feed_has_reached(feed, "ended") ? rules.duration_ms : 0;
    for (size_t index = 0; index < feed->field.attempts->len; index++) {
        latest_ms = MAX(latest_ms, g_array_index(feed->field.attempts, Attempt, index).time_ms);
    }
    gint64 unix_ms =
        feed->start_unix_ms ? feed->start_unix_ms + latest_ms : g_get_real_time() / 1000;
    return json_pack("{so so sO so}", "time", clics_from_moment(unix_ms), "contest_time",
                     clics_from_span(latest_ms), "state", feed->state, "rows",
                     standings_rows(rules, &feed->field, false));
}
