#include "site/contest/feed_attempts.h"

#include "site/contest/clics_time.h"

typedef struct {
    const FeedEvents *events;
    Feed *feed;
    GHashTable *team_places;    /* by id: the index in the field */
    GHashTable *problem_places; /* the same */
    GHashTable *judgements;     /* by submission id: the FeedObject that counts */
} Reading;

/* In 2026-01, a public feed may give only the simplified verdict. */
static const char *verdict_key(const FeedObject *judgement)
{
    return feed_object_has(judgement, "judgement_type_id") ? "judgement_type_id"
                                                           : "simplified_judgement_type_id";
}

static bool is_finished(const FeedObject *judgement)
{
    return feed_object_has(judgement, verdict_key(judgement));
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
    return !clics_parse_moment(feed_object_text(newer, "start_time"), &newer_ms) ||
           !clics_parse_moment(feed_object_text(older, "start_time"), &older_ms) ||
           newer_ms >= older_ms;
}

static bool choose_judgements(const Reading *reading, GError **error)
{
    g_autoptr(GPtrArray) judgements = feed_events_list(reading->events, TOPIC_JUDGEMENTS);
    for (size_t index = 0; index < judgements->len; index++) {
        FeedObject *judgement = judgements->pdata[index];
        const char *submission = feed_object_text(judgement, "submission_id");
        if (!submission) {
            return feed_object_refuse(judgement, "submission_id", "a string", error);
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
    const char *code = feed_object_text(judgement, key);
    const FeedObject *type = feed_events_find(reading->events, TOPIC_JUDGEMENT_TYPES, code);
    bool has_types = g_hash_table_size(reading->events->objects[TOPIC_JUDGEMENT_TYPES]) > 0;
    if (!code || (has_types && !type)) {
        return feed_object_refuse(judgement, key, "one of the feed's judgement-types", error);
    }
    attempt->result = result_of(code, type, reading->feed->rules);
    bool needs_score = feed_object_has(judgement, "score") || attempt->result == RESULT_SOLVED;
    if (!reading->feed->rules.by_score || !needs_score) {
        return true;
    }
    if (!json_is_number(json_object_get(judgement->data, "score"))) {
        return feed_object_refuse(judgement, "score", "a number in a score contest", error);
    }
    read_scores(reading, judgement, attempt);
    return true;
}

/* Sets `is_stray` if its team or problem is not in the feed. The jury's own have no team. */
static bool read_submission(const Reading *reading, const FeedObject *submission, bool *is_stray,
                            GError **error)
{
    const char *team = feed_object_text(submission, "team_id");
    const char *problem = feed_object_text(submission, "problem_id");
    if (!problem || (!team && feed_object_has(submission, "team_id"))) {
        return feed_object_refuse(submission, problem ? "team_id" : "problem_id", "a string",
                                  error);
    }
    *is_stray = !feed_events_find(reading->events, TOPIC_PROBLEMS, problem) ||
                (team && !feed_events_find(reading->events, TOPIC_TEAMS, team));
    if (*is_stray || !team || !g_hash_table_contains(reading->team_places, team)) {
        return true;
    }
    Attempt attempt = {
        .team = GPOINTER_TO_UINT(g_hash_table_lookup(reading->team_places, team)),
        .problem = GPOINTER_TO_UINT(g_hash_table_lookup(reading->problem_places, problem)),
        .result = RESULT_PENDING,
    };
    const FeedObject *judgement = g_hash_table_lookup(reading->judgements, submission->id);
    if (!feed_object_span(submission, "contest_time", &attempt.time_ms, error) ||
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
    const FeedObject *first_stray = NULL;
    for (size_t index = 0; index < submissions->len; index++) {
        const FeedObject *submission = submissions->pdata[index];
        bool is_stray = false;
        if (!read_submission(reading, submission, &is_stray, error)) {
            return false;
        }
        if (is_stray && strays++ == 0) {
            first_stray = submission;
        }
    }
    if (first_stray) {
        g_ptr_array_add(reading->feed->warnings,
                        g_strdup_printf("%s:%zu: the feed lacks this submission's team or problem; "
                                        "left out %zu such in all",
                                        first_stray->source, first_stray->line, strays));
    }
    return true;
}

static GHashTable *index_ids(const GPtrArray *ids)
{
    GHashTable *places = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned index = 0; index < ids->len; index++) {
        g_hash_table_insert(places, ids->pdata[index], GUINT_TO_POINTER(index));
    }
    return places;
}

bool feed_read_attempts(Feed *feed, const FeedEvents *events, GError **error)
{
    g_autoptr(GHashTable) team_places = index_ids(feed->field.team_ids);
    g_autoptr(GHashTable) problem_places = index_ids(feed->field.problem_ids);
    g_autoptr(GHashTable) judgements = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {events, feed, team_places, problem_places, judgements};
    return choose_judgements(&reading, error) && read_submissions(&reading, error);
}
