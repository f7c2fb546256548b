/* The part "feed" is a CLICS event feed, from which the standings are made. */
#include "base/file.h"
#include "site/contest/standings/feed_read.h"
#include "tests/fuzz/fuzz.h"

static void check_scoreboard(const ParsedFeed *feed, StandingsRules rules)
{
    json_auto_t *board = feed_scoreboard(feed, rules);
    const json_t *rows = json_object_get(board, "rows");
    g_assert(rows && json_array_size(rows) == feed->input.team_ids->len);
    json_int_t above = 1;
    for (size_t index = 0; index < json_array_size(rows); index++) {
        json_int_t rank = json_integer_value(json_object_get(json_array_get(rows, index), "rank"));
        g_assert(rank == above || rank == (json_int_t)index + 1);
        above = rank;
    }
}

void fuzz_feed(const Parts *parts)
{
    GBytes *content = parts_find(parts, "feed");
    if (!content) {
        return;
    }
    FILE *stream = fdopen(file_sealed(content, NULL), "r");
    g_autoptr(GError) error = NULL;
    g_autoptr(ParsedFeed) feed = feed_read(stream, "feed", &error);
    fclose(stream);
    fuzz_check_users_outcome(feed, error);
    if (feed) {
        StandingsRules thawed = feed->rules;
        thawed.freeze_ms = NEVER_MS;
        check_scoreboard(feed, feed->rules);
        check_scoreboard(feed, thawed);
    }
}
