#include "base/json.h"
#include "base/terminal.h"
#include "cli/cli.h"
#include "site/contest/standings/feed_read.h"
#include "site/contest/standings/standings_table.h"

static const Flag FROZEN_FLAG = {
    .name = "frozen",
    .help = "Show what was submitted during the freeze as pending",
};

static ParsedFeed *read_feed(const char *path, GError **error)
{
    if (strcmp(path, "-") == 0) {
        return feed_read(stdin, "standard input", error);
    }
    return feed_read_path(path, error);
}

static void print_standings(const ParsedFeed *feed, bool frozen, bool json)
{
    cli_warn_all(feed->warnings);
    if (!frozen && feed_has_frozen_verdicts(feed)) {
        terminal_message("warning", "the contest has not thawed; --frozen hides the last verdicts");
    }
    StandingsRules rules = feed->rules;
    if (!frozen) {
        rules.freeze_ms = NEVER_MS;
    }
    if (json) {
        json_write_line(stdout, feed_scoreboard(feed, rules));
    } else {
        standings_table_print(feed, rules);
    }
}

static Status standings(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ParsedFeed) feed = read_feed(invocation->operands[0], &error);
    if (!feed) {
        return cli_fail(error);
    }
    print_standings(feed, invocation_has(invocation, &FROZEN_FLAG), invocation->json);
    return STATUS_OK;
}

const Command STANDINGS_COMMAND = {
    .name = "standings",
    .summary = "Rank the teams of a CLICS event feed",
    .example = "judge standings event-feed.ndjson --frozen",
    .operands = {{.name = "FEED", .kind = ARGUMENT_FILE}},
    .takes = "one feed, or - for standard input",
    .flags = {&FROZEN_FLAG, &JSON_FLAG},
    .main = standings,
};
