#include "site/api/page_events.h"

#include "site/clarifications.h"
#include "site/http/reply.h"
#include "site/scoreboard_cache.h"
#include "site/submissions.h"

/* Everyone hears of the board, so that is said at most this often. */
#define BOARD_PAUSE_US G_TIME_SPAN_SECOND

typedef enum { TOPIC_STATE, TOPIC_BOARD, TOPIC_ENTRIES, TOPIC_NOTES, TOPIC_COUNT } Topic;

/* One open page. */
typedef struct {
    ContestState *hall;
    const Account *viewer;
    size_t seen;
    bool is_due[TOPIC_COUNT];
    gint64 next_board_us;
} Follower;

/* Even the moment of a hidden judgement is kept back: it would tell how long the run took. */
static void notice(Follower *follower, Change change)
{
    const ContestState *hall = follower->hall;
    if (change.kind == CHANGE_ALL || change.kind == CHANGE_TEAM) {
        follower->is_due[change.kind == CHANGE_ALL ? TOPIC_STATE : TOPIC_BOARD] = true;
    } else if (change.kind == CHANGE_NOTE) {
        follower->is_due[TOPIC_NOTES] |=
            note_is_shown(hall, hall->notes->pdata[change.index], follower->viewer);
    } else {
        const Entry *entry = hall->entries->pdata[change.index];
        follower->is_due[TOPIC_ENTRIES] |= entry_is_open_to(entry, follower->viewer);
        follower->is_due[TOPIC_BOARD] |=
            entry_counts(hall, entry) &&
            (change.kind == CHANGE_ENTRY || entry_shows_verdict(hall, entry, follower->viewer));
    }
}

static void write_due(Follower *follower, GString *out)
{
    static const char *const NAMES[] = {"state", "board", "submissions", "clarifications"};
    gint64 now_us = g_get_monotonic_time();
    for (; follower->seen < follower->hall->changes->len; follower->seen++) {
        notice(follower, g_array_index(follower->hall->changes, Change, follower->seen));
    }
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (!follower->is_due[topic] ||
            (topic == TOPIC_BOARD && now_us < follower->next_board_us)) {
            continue;
        }
        g_string_append_printf(out, "retry: 1000\ndata: %s\n\n", NAMES[topic]);
        follower->is_due[topic] = false;
        if (topic == TOPIC_BOARD) {
            /* A page that is about to fetch a board that lags must hear of it again. */
            follower->is_due[topic] = boards_lag(follower->hall);
            follower->next_board_us = now_us + BOARD_PAUSE_US;
        }
    }
}

static bool next(void *context, GString *out)
{
    Follower *follower = context;
    gint64 heartbeat_us = g_get_monotonic_time() + HEARTBEAT_US;
    for (write_due(follower, out); out->len == 0; write_due(follower, out)) {
        if (follower->hall->is_stopping || g_get_monotonic_time() >= heartbeat_us) {
            g_string_append(out, "event: alive\ndata\n\n");
            break;
        }
        contest_state_wait_as(follower->hall, follower->viewer,
                              follower->is_due[TOPIC_BOARD] ? follower->next_board_us
                                                            : heartbeat_us);
    }
    return true;
}

json_t *page_events_reply(Request *request, GError **error G_GNUC_UNUSED)
{
    Follower follower = {request->hall, request->viewer, request->hall->changes->len,
                         .is_due[TOPIC_STATE] = true};
    return reply_stream(request, "text/event-stream", next, g_memdup2(&follower, sizeof follower));
}
