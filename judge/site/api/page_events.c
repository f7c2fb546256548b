#include "site/api/page_events.h"

#include "site/clarification.h"
#include "site/contest_submission.h"
#include "site/http/reply.h"
#include "site/scoreboard_cache.h"

/* Every page fetches the scoreboard when it changes, so that is announced at most this often. */
#define BOARD_PAUSE_US G_TIME_SPAN_SECOND

typedef enum {
    TOPIC_STATE,
    TOPIC_BOARD,
    TOPIC_SUBMISSIONS,
    TOPIC_CLARIFICATIONS,
    TOPIC_COUNT
} PageTopic;

/* One open page. */
typedef struct {
    ContestState *state;
    const Account *viewer;
    size_t seen;
    bool is_due[TOPIC_COUNT];
    gint64 next_board_us;
} PageEventStream;

static void mark_submission_topics(PageEventStream *stream, StateChange change)
{
    const ContestState *state = stream->state;
    const ContestSubmission *submission = state->submissions->pdata[change.index];
    if (contest_submission_is_open_to(submission, stream->viewer)) {
        stream->is_due[TOPIC_SUBMISSIONS] = true;
    }
    if (!contest_submission_counts(state, submission)) {
        return;
    }
    /* Even the moment of a hidden judgement is kept back: it would tell how long the run took. */
    if (change.kind == CHANGE_SUBMISSION ||
        contest_submission_shows_verdict(state, submission, stream->viewer)) {
        stream->is_due[TOPIC_BOARD] = true;
    }
}

static void mark_due_topics(PageEventStream *stream, StateChange change)
{
    const ContestState *state = stream->state;
    if (change.kind == CHANGE_ALL) {
        stream->is_due[TOPIC_STATE] = true;
    } else if (change.kind == CHANGE_TEAM) {
        stream->is_due[TOPIC_BOARD] = true;
    } else if (change.kind == CHANGE_CLARIFICATION) {
        stream->is_due[TOPIC_CLARIFICATIONS] |= clarification_is_shown(
            state, state->clarifications->pdata[change.index], stream->viewer);
    } else {
        mark_submission_topics(stream, change);
    }
}

static void write_due_topics(PageEventStream *stream, GString *out)
{
    static const char *const NAMES[] = {"state", "board", "submissions", "clarifications"};
    gint64 now_us = g_get_monotonic_time();
    for (; stream->seen < stream->state->changes->len; stream->seen++) {
        mark_due_topics(stream, g_array_index(stream->state->changes, StateChange, stream->seen));
    }
    for (PageTopic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (!stream->is_due[topic] || (topic == TOPIC_BOARD && now_us < stream->next_board_us)) {
            continue;
        }
        g_string_append_printf(out, "retry: 1000\ndata: %s\n\n", NAMES[topic]);
        stream->is_due[topic] = false;
        if (topic == TOPIC_BOARD) {
            /* A page that is about to fetch a board that lags must hear of it again. */
            stream->is_due[topic] = scoreboard_cache_is_stale(stream->state);
            stream->next_board_us = now_us + BOARD_PAUSE_US;
        }
    }
}

static bool write_next_events(void *context, GString *out)
{
    PageEventStream *stream = context;
    gint64 heartbeat_us = g_get_monotonic_time() + HEARTBEAT_US;
    for (write_due_topics(stream, out); out->len == 0; write_due_topics(stream, out)) {
        if (stream->state->is_stopping || g_get_monotonic_time() >= heartbeat_us) {
            g_string_append(out, "event: alive\ndata\n\n");
            break;
        }
        contest_state_wait_as(stream->state, stream->viewer,
                              stream->is_due[TOPIC_BOARD] ? stream->next_board_us : heartbeat_us);
    }
    return true;
}

json_t *page_events_reply(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    PageEventStream stream = {request->state, request->viewer, request->state->changes->len,
                              .is_due[TOPIC_STATE] = true};
    return reply_stream(request, "text/event-stream", write_next_events,
                        g_memdup2(&stream, sizeof stream));
}
