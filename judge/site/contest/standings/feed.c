#include "site/contest/standings/feed.h"

#include "site/contest/clics_time.h"

ParsedFeed *feed_new(void)
{
    ParsedFeed *feed = g_new(ParsedFeed, 1);
    *feed = (ParsedFeed){
        .input.team_ids = g_ptr_array_new_with_free_func(g_free),
        .input.problem_ids = g_ptr_array_new_with_free_func(g_free),
        .input.attempts = g_array_new(false, false, sizeof(StandingsAttempt)),
        .team_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .problem_labels = g_ptr_array_new_with_free_func(g_free),
        .scores = g_ptr_array_new_with_free_func(g_free),
        .state = json_object(),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    return feed;
}

void feed_free(ParsedFeed *feed)
{
    g_free(feed->title);
    g_ptr_array_unref(feed->input.team_ids);
    g_ptr_array_unref(feed->input.problem_ids);
    g_array_unref(feed->input.attempts);
    g_hash_table_unref(feed->team_names);
    g_ptr_array_unref(feed->problem_labels);
    g_ptr_array_unref(feed->scores);
    json_decref(feed->state);
    g_ptr_array_unref(feed->warnings);
    g_free(feed);
}

bool feed_has_reached(const ParsedFeed *feed, const char *stage)
{
    return json_is_string(json_object_get(feed->state, stage));
}

json_t *feed_scoreboard(const ParsedFeed *feed, StandingsRules rules)
{
    gint64 latest_ms = feed_has_reached(feed, "ended") ? rules.duration_ms : 0;
    for (size_t index = 0; index < feed->input.attempts->len; index++) {
        latest_ms =
            MAX(latest_ms, g_array_index(feed->input.attempts, StandingsAttempt, index).time_ms);
    }
    gint64 unix_ms =
        feed->start_unix_ms ? feed->start_unix_ms + latest_ms : g_get_real_time() / 1000;
    return json_pack("{so so sO so}", "time", clics_time_from_moment(unix_ms), "contest_time",
                     clics_time_from_span(latest_ms), "state", feed->state, "rows",
                     standings_rows(rules, &feed->input, false));
}

bool feed_has_frozen_verdicts(const ParsedFeed *feed)
{
    if (!feed_has_reached(feed, "frozen") || feed_has_reached(feed, "thawed")) {
        return false;
    }
    for (size_t index = 0; index < feed->input.attempts->len; index++) {
        const StandingsAttempt *attempt =
            &g_array_index(feed->input.attempts, StandingsAttempt, index);
        if (attempt->time_ms >= feed->rules.freeze_ms && attempt->result != ATTEMPT_PENDING) {
            return true;
        }
    }
    return false;
}
