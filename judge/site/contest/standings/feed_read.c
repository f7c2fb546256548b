/*
 * A feed may name an object before it defines it, and may change or delete anything. So nothing is
 * interpreted until all of its events have been replayed.
 */
#include "site/contest/standings/feed_read.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "site/contest/clics_time.h"
#include "site/contest/standings/feed_attempts.h"

#include <fcntl.h>
#include <unistd.h>

#define MINUTE_MS 60000
#define USUAL_PENALTY_MINUTES 20
#define MAX_PENALTY_MINUTES 1000000

static const char *name_of(const FeedObject *object, const char *preferred_key)
{
    return feed_events_text(object, preferred_key) ?: feed_events_text(object, "name");
}

/* Leaves `unix_ms` alone if the object has none. */
static bool read_moment(const FeedObject *object, const char *key, gint64 *unix_ms, GError **error)
{
    if (!feed_events_has(object, key)) {
        return true;
    }
    if (!clics_time_parse_moment(feed_events_text(object, key), unix_ms) || *unix_ms < 0) {
        return feed_events_mismatch(object, key, "a moment such as \"2026-03-01T18:00:00Z\"",
                                    error);
    }
    return true;
}

/* A number of minutes in 2023-06, and a time in 2026-01. */
static bool read_penalty(StandingsRules *rules, const FeedObject *contest, GError **error)
{
    const json_t *value = json_object_get(contest->data, "penalty_time");
    double minutes = feed_events_has(contest, "penalty_time") ? -1 : USUAL_PENALTY_MINUTES;
    gint64 span_ms = 0;
    if (json_is_number(value)) {
        minutes = json_number_value(value);
    } else if (clics_time_parse_span(json_string_value(value), &span_ms)) {
        minutes = (double)span_ms / MINUTE_MS;
    }
    rules->penalty_minutes = (unsigned)CLAMP(minutes, 0, MAX_PENALTY_MINUTES);
    if (rules->penalty_minutes == minutes) {
        return true;
    }
    return feed_events_mismatch(contest, "penalty_time", "whole minutes, as 20 or \"0:20:00\"",
                                error);
}

static bool read_contest(ParsedFeed *feed, const FeedObject *contest, GError **error)
{
    const char *type = feed_events_text(contest, "scoreboard_type") ?: "pass-fail";
    feed->title = g_strdup(name_of(contest, "formal_name") ?: "");
    feed->rules.by_score = strcmp(type, "score") == 0;
    if (!feed->rules.by_score && strcmp(type, "pass-fail") != 0) {
        return feed_events_mismatch(contest, "scoreboard_type", "\"pass-fail\" or \"score\"",
                                    error);
    }
    gint64 frozen_ms = 0;
    if (!feed_events_read_span(contest, "duration", &feed->rules.duration_ms, error)) {
        return false;
    }
    if (feed_events_has(contest, "scoreboard_freeze_duration") &&
        !feed_events_read_span(contest, "scoreboard_freeze_duration", &frozen_ms, error)) {
        return false;
    }
    feed->rules.freeze_ms = frozen_ms > 0 ? feed->rules.duration_ms - frozen_ms : NEVER_MS;
    return read_moment(contest, "start_time", &feed->start_unix_ms, error) &&
           read_penalty(&feed->rules, contest, error);
}

static bool read_state(ParsedFeed *feed, const FeedEvents *events, GError **error)
{
    static const char *const STAGES[] = {"started", "frozen",    "ended",
                                         "thawed",  "finalized", "end_of_updates"};
    const FeedObject *state = feed_events_find(events, FEED_STATE, "");
    for (size_t index = 0; index < G_N_ELEMENTS(STAGES); index++) {
        gint64 unix_ms = 0;
        if (state && !read_moment(state, STAGES[index], &unix_ms, error)) {
            return false;
        }
        json_object_set_new(feed->state, STAGES[index], clics_time_from_moment(unix_ms));
    }
    return true;
}

static char *alphabetical_key(const FeedObject *team)
{
    return standings_name_key(feed_events_text(team, "name") ?: team->id);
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
    bool belongs = !feed_events_has(contest, "main_scoreboard_group_id");
    for (size_t index = 0; index < json_array_size(groups); index++) {
        belongs = belongs || json_equal(json_array_get(groups, index), main_group);
    }
    return belongs && !json_is_true(json_object_get(team->data, "hidden"));
}

static void read_teams(ParsedFeed *feed, const FeedEvents *events, const FeedObject *contest)
{
    GPtrArray *ids = feed->input.team_ids;
    g_autoptr(GPtrArray) teams = feed_events_list(events, FEED_TEAMS);
    g_ptr_array_sort(teams, compare_names);
    for (size_t index = 0; index < teams->len; index++) {
        const FeedObject *team = teams->pdata[index];
        if (is_on_board(team, contest)) {
            const char *name = name_of(team, "display_name") ?: team->id;
            g_ptr_array_add(ids, g_strdup(team->id));
            g_hash_table_insert(feed->team_names, g_strdup(team->id), g_strdup(name));
        }
    }
}

static void read_problems(ParsedFeed *feed, const FeedEvents *events)
{
    GPtrArray *ids = feed->input.problem_ids;
    g_autoptr(GPtrArray) problems = feed_events_list(events, FEED_PROBLEMS);
    g_ptr_array_sort(problems, compare_ordinals);
    for (size_t index = 0; index < problems->len; index++) {
        const FeedObject *problem = problems->pdata[index];
        g_ptr_array_add(ids, g_strdup(problem->id));
        g_ptr_array_add(feed->problem_labels,
                        g_strdup(feed_events_text(problem, "label") ?: problem->id));
    }
}

static bool interpret(ParsedFeed *feed, const FeedEvents *events, GError **error)
{
    const FeedObject *contest = feed_events_find(events, FEED_CONTEST, "");
    if (!contest) {
        return error_input(error, "%s: there is no \"contest\" event; is it a whole CLICS feed?",
                           events->name);
    }
    read_teams(feed, events, contest);
    read_problems(feed, events);
    return read_contest(feed, contest, error) && read_state(feed, events, error) &&
           feed_attempts_read(feed, events, error);
}

static void warn_of_skipped_lines(ParsedFeed *feed, const FeedEvents *events)
{
    if (events->unknown_type_line) {
        g_ptr_array_add(feed->warnings,
                        g_strdup_printf("%s:%zu: left out events of unknown type, such as \"%s\"",
                                        events->name, events->unknown_type_line,
                                        events->unknown_type));
    }
    if (events->truncated_line) {
        g_ptr_array_add(feed->warnings,
                        g_strdup_printf("%s:%zu: the last line breaks off; left out", events->name,
                                        events->truncated_line));
    }
}

ParsedFeed *feed_read(FILE *stream, const char *name, GError **error)
{
    g_autoptr(FeedEvents) events = feed_events_read(stream, name, error);
    if (!events) {
        return NULL;
    }
    g_autoptr(ParsedFeed) feed = feed_new();
    warn_of_skipped_lines(feed, events);
    return interpret(feed, events, error) ? g_steal_pointer(&feed) : NULL;
}

ParsedFeed *feed_read_path(const char *path, GError **error)
{
    int fd = -1;
    if (file_is_regular(path)) {
        fd = saved_text_open(path, error);
        if (fd < 0) {
            return NULL;
        }
        lseek(fd, 0, SEEK_SET); /* saved_text_open does not promise an offset */
    } else {
        fd = open(path, O_RDONLY | O_CLOEXEC); /* it may be a pipe, as from <(curl …) */
    }
    FILE *stream = fd < 0 ? NULL : fdopen(fd, "r");
    if (!stream) {
        error_errno(error, JUDGE_ERROR_INPUT, "cannot open %s", path);
        file_close(&fd);
        return NULL;
    }
    ParsedFeed *feed = feed_read(stream, path, error);
    fclose(stream);
    return feed;
}
