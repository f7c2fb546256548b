#include "base/file.h"
#include "base/saved_text.h"
#include "base/terminal.h"
#include "cli/cli.h"
#include "report/json.h"
#include "site/contest/standings_table.h"

#include <fcntl.h>

static const Flag FROZEN_FLAG = {
    .name = "frozen",
    .help = "Show what was submitted during the freeze as pending",
};

static Feed *read_feed(const char *path, GError **error)
{
    if (strcmp(path, "-") == 0) {
        return feed_read(stdin, "standard input", error);
    }
    bool is_saved = file_is_regular(path); /* else it may be a pipe, as from <(curl …) */
    int fd = is_saved ? saved_text_open(path, error) : open(path, O_RDONLY | O_CLOEXEC);
    FILE *stream = fd < 0 ? NULL : fdopen(fd, "r");
    if (!stream) {
        if (!*error) {
            error_errno(error, JUDGE_ERROR_INPUT, "cannot open %s", path);
        }
        file_close(&fd);
        return NULL;
    }
    if (is_saved) {
        rewind(stream); /* saved_text_open does not promise an offset */
    }
    Feed *feed = feed_read(stream, path, error);
    fclose(stream);
    return feed;
}

/* A jury's feed has the verdicts that the room has yet to see. */
static bool gives_away_results(const Feed *feed)
{
    bool has_late_verdict = false;
    for (size_t index = 0; index < feed->field.attempts->len; index++) {
        const Attempt *attempt = &g_array_index(feed->field.attempts, Attempt, index);
        has_late_verdict |=
            attempt->time_ms >= feed->rules.freeze_ms && attempt->result != RESULT_PENDING;
    }
    return has_late_verdict && feed_has_reached(feed, "frozen") &&
           !feed_has_reached(feed, "thawed");
}

static void print_standings(const Feed *feed, bool frozen, bool json)
{
    cli_warn_all(feed->warnings);
    if (!frozen && gives_away_results(feed)) {
        terminal_message("warning", "the contest has not thawed; --frozen hides the last verdicts");
    }
    Rules rules = feed->rules;
    rules.freeze_ms = frozen ? rules.freeze_ms : NEVER_MS;
    if (json) {
        json_write_line(stdout, feed_scoreboard(feed, rules));
    } else {
        standings_table_print(feed, rules);
    }
}

static Status standings(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Feed) feed = read_feed(invocation->operands[0], &error);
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
    .operands = {{.name = "FEED", .kind = VALUE_FILE}},
    .takes = "one feed, or - for standard input",
    .flags = {&FROZEN_FLAG, &JSON_FLAG},
    .main = standings,
};
