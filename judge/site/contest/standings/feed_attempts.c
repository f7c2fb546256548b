#include "site/contest/standings/feed_attempts.h"

#include "site/contest/clics_time.h"

typedef struct {
    const FeedEvents *events;
    ParsedFeed *feed;
    GHashTable *team_indexes;    /* by id: the index in the feed's input */
    GHashTable *problem_indexes; /* the same */
    GHashTable *judgements;      /* by submission id: the FeedObject that counts */
} AttemptReader;

/* In 2026-01, a public feed may give only the simplified verdict. */
static const char *judgement_type_key(const FeedObject *judgement)
{
    return feed_events_has(judgement, "judgement_type_id") ? "judgement_type_id"
                                                           : "simplified_judgement_type_id";
}

static bool is_finished(const FeedObject *judgement)
{
    return feed_events_has(judgement, judgement_type_key(judgement));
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
    if (!clics_time_parse_moment(feed_events_text(newer, "start_time"), &newer_ms) ||
        !clics_time_parse_moment(feed_events_text(older, "start_time"), &older_ms)) {
        return true;
    }
    return newer_ms >= older_ms;
}

static bool choose_judgements(const AttemptReader *reader, GError **error)
{
    g_autoptr(GPtrArray) judgements = feed_events_list(reader->events, FEED_JUDGEMENTS);
    for (size_t index = 0; index < judgements->len; index++) {
        FeedObject *judgement = judgements->pdata[index];
        const char *submission = feed_events_text(judgement, "submission_id");
        if (!submission) {
            return feed_events_mismatch(judgement, "submission_id", "a string", error);
        }
        const FeedObject *chosen = g_hash_table_lookup(reader->judgements, submission);
        /* "valid" is DOMjudge's older word for "current". */
        bool is_withdrawn = json_is_false(json_object_get(judgement->data, "current")) ||
                            json_is_false(json_object_get(judgement->data, "valid"));
        if (!is_withdrawn && (!chosen || supersedes(judgement, chosen))) {
            g_hash_table_insert(reader->judgements, (char *)submission, judgement);
        }
    }
    return true;
}

/* What a judgement type says of itself comes before what its code usually means. */
static AttemptResult result_of(const char *code, const FeedObject *type, StandingsRules rules)
{
    if (rules.by_score && strcmp(code, FEED_PARTLY_ACCEPTED) == 0) {
        return ATTEMPT_REJECTED;
    }
    const json_t *solved = type ? json_object_get(type->data, "solved") : NULL;
    const json_t *penalty = type ? json_object_get(type->data, "penalty") : NULL;
    bool is_solved = json_is_boolean(solved) ? json_is_true(solved) : strcmp(code, "AC") == 0;
    if (is_solved) {
        return ATTEMPT_SOLVED;
    }
    if (json_is_boolean(penalty) && !rules.by_score) {
        return json_is_true(penalty) ? ATTEMPT_REJECTED : ATTEMPT_NO_PENALTY;
    }
    if (strcmp(code, "CE") == 0 || strcmp(code, "JE") == 0) {
        return ATTEMPT_NO_PENALTY;
    }
    return ATTEMPT_REJECTED;
}

/* CLICS has no scores for subtasks; `judge serve` adds them. */
static void read_scores(const AttemptReader *reader, const FeedObject *judgement,
                        StandingsAttempt *attempt)
{
    const json_t *parts = json_object_get(judgement->data, "subtask_scores");
    const json_t *whole = json_object_get(judgement->data, "score");
    attempt->score_count = MAX(json_array_size(parts), 1);
    double *points = g_new(double, attempt->score_count);
    for (size_t index = 0; index < attempt->score_count; index++) {
        points[index] = json_number_value(json_array_get(parts, index) ?: whole);
    }
    g_ptr_array_add(reader->feed->scores, points);
    attempt->scores = points;
}

static bool read_verdict(const AttemptReader *reader, const FeedObject *judgement,
                         StandingsAttempt *attempt, GError **error)
{
    const char *key = judgement_type_key(judgement);
    const char *code = feed_events_text(judgement, key);
    const FeedObject *type = feed_events_find(reader->events, FEED_JUDGEMENT_TYPES, code);
    bool has_types = g_hash_table_size(reader->events->objects[FEED_JUDGEMENT_TYPES]) > 0;
    if (!code || (has_types && !type)) {
        return feed_events_mismatch(judgement, key, "one of the feed's judgement-types", error);
    }
    attempt->result = result_of(code, type, reader->feed->rules);
    bool needs_score = feed_events_has(judgement, "score") || attempt->result == ATTEMPT_SOLVED;
    if (!reader->feed->rules.by_score || !needs_score) {
        return true;
    }
    if (!json_is_number(json_object_get(judgement->data, "score"))) {
        return feed_events_mismatch(judgement, "score", "a number in a score contest", error);
    }
    read_scores(reader, judgement, attempt);
    return true;
}

/* Sets `is_orphan` if its team or problem is not in the feed. The jury's own have no team. */
static bool read_submission(const AttemptReader *reader, const FeedObject *submission,
                            bool *is_orphan, GError **error)
{
    const char *team = feed_events_text(submission, "team_id");
    const char *problem = feed_events_text(submission, "problem_id");
    if (!problem) {
        return feed_events_mismatch(submission, "problem_id", "a string", error);
    }
    if (!team && feed_events_has(submission, "team_id")) {
        return feed_events_mismatch(submission, "team_id", "a string", error);
    }
    *is_orphan = !feed_events_find(reader->events, FEED_PROBLEMS, problem) ||
                 (team && !feed_events_find(reader->events, FEED_TEAMS, team));
    if (*is_orphan || !team || !g_hash_table_contains(reader->team_indexes, team)) {
        return true;
    }
    StandingsAttempt attempt = {
        .team = GPOINTER_TO_UINT(g_hash_table_lookup(reader->team_indexes, team)),
        .problem = GPOINTER_TO_UINT(g_hash_table_lookup(reader->problem_indexes, problem)),
        .result = ATTEMPT_PENDING,
    };
    const FeedObject *judgement = g_hash_table_lookup(reader->judgements, submission->id);
    if (!feed_events_read_span(submission, "contest_time", &attempt.time_ms, error)) {
        return false;
    }
    if (judgement && is_finished(judgement) && !read_verdict(reader, judgement, &attempt, error)) {
        return false;
    }
    g_array_append_val(reader->feed->input.attempts, attempt);
    return true;
}

static bool read_submissions(const AttemptReader *reader, GError **error)
{
    g_autoptr(GPtrArray) submissions = feed_events_list(reader->events, FEED_SUBMISSIONS);
    size_t orphans = 0;
    const FeedObject *first_orphan = NULL;
    for (size_t index = 0; index < submissions->len; index++) {
        const FeedObject *submission = submissions->pdata[index];
        bool is_orphan = false;
        if (!read_submission(reader, submission, &is_orphan, error)) {
            return false;
        }
        if (is_orphan && orphans++ == 0) {
            first_orphan = submission;
        }
    }
    if (first_orphan) {
        g_ptr_array_add(reader->feed->warnings,
                        g_strdup_printf("%s:%zu: the feed lacks this submission's team or problem; "
                                        "left out %zu such in all",
                                        first_orphan->source, first_orphan->line, orphans));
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

bool feed_attempts_read(ParsedFeed *feed, const FeedEvents *events, GError **error)
{
    g_autoptr(GHashTable) team_indexes = index_ids(feed->input.team_ids);
    g_autoptr(GHashTable) problem_indexes = index_ids(feed->input.problem_ids);
    g_autoptr(GHashTable) judgements = g_hash_table_new(g_str_hash, g_str_equal);
    AttemptReader reader = {events, feed, team_indexes, problem_indexes, judgements};
    return choose_judgements(&reader, error) && read_submissions(&reader, error);
}
