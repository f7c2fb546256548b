#include "server/pulse.h"

#include "server/boards.h"
#include "server/entries.h"
#include "server/notes.h"

/* Everyone hears of the board, so that is said at most this often. */
#define BOARD_PAUSE_US G_TIME_SPAN_SECOND

typedef enum { TOPIC_STATE, TOPIC_BOARD, TOPIC_ENTRIES, TOPIC_NOTES, TOPIC_COUNT } Topic;

typedef struct {
    Hall *hall;
    const Account *viewer;
    size_t seen;
    bool is_due[TOPIC_COUNT];
    gint64 next_board_us;
} Pulse;

/* Even the moment of a hidden judgement is kept back: it would tell how long the run took. */
static void notice(Pulse *pulse, Change change)
{
    const Hall *hall = pulse->hall;
    if (change.kind == CHANGE_ALL || change.kind == CHANGE_TEAM) {
        pulse->is_due[change.kind == CHANGE_ALL ? TOPIC_STATE : TOPIC_BOARD] = true;
    } else if (change.kind == CHANGE_NOTE) {
        pulse->is_due[TOPIC_NOTES] |=
            note_is_shown(hall, hall->notes->pdata[change.index], pulse->viewer);
    } else {
        const Entry *entry = hall->entries->pdata[change.index];
        pulse->is_due[TOPIC_ENTRIES] |= entry_is_open_to(entry, pulse->viewer);
        pulse->is_due[TOPIC_BOARD] |=
            entry_counts(hall, entry) &&
            (change.kind == CHANGE_ENTRY || entry_shows_verdict(hall, entry, pulse->viewer));
    }
}

static void write_due(Pulse *pulse, GString *out)
{
    static const char *const NAMES[] = {"state", "board", "submissions", "clarifications"};
    gint64 now_us = g_get_monotonic_time();
    for (; pulse->seen < pulse->hall->changes->len; pulse->seen++) {
        notice(pulse, g_array_index(pulse->hall->changes, Change, pulse->seen));
    }
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (pulse->is_due[topic] && (topic != TOPIC_BOARD || now_us >= pulse->next_board_us)) {
            g_string_append_printf(out, "retry: 1000\ndata: %s\n\n", NAMES[topic]);
            pulse->is_due[topic] = topic == TOPIC_BOARD && boards_lag(pulse->hall);
            pulse->next_board_us =
                topic == TOPIC_BOARD ? now_us + BOARD_PAUSE_US : pulse->next_board_us;
        }
    }
}

static bool next(void *context, GString *out)
{
    Pulse *pulse = context;
    gint64 heartbeat_us = g_get_monotonic_time() + HEARTBEAT_US;
    for (write_due(pulse, out); out->len == 0; write_due(pulse, out)) {
        if (pulse->hall->is_stopping || g_get_monotonic_time() >= heartbeat_us) {
            g_string_append(out, "event: alive\ndata\n\n");
            break;
        }
        hall_doze(pulse->hall, pulse->viewer,
                  pulse->is_due[TOPIC_BOARD] ? pulse->next_board_us : heartbeat_us);
    }
    return true;
}

json_t *pulse_reply(Request *request, GError **error G_GNUC_UNUSED)
{
    Pulse pulse = {request->hall, request->viewer, request->hall->changes->len,
                   .is_due[TOPIC_STATE] = true};
    return reply_stream(request, "text/event-stream", next, g_memdup2(&pulse, sizeof pulse));
}
