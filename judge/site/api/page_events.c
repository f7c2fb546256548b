#include "site/api/page_events.h"

#include "site/contest/scoreboard_cache.h"
#include "site/http/reply.h"

/* Every page fetches the scoreboard when it changes, so that is announced at most this often. */
#define BOARD_PAUSE_US G_TIME_SPAN_SECOND

typedef enum {
    TOPIC_STATE,
    TOPIC_BOARD,
    TOPIC_SUBMISSIONS,
    TOPIC_CLARIFICATIONS,
    TOPIC_COUNT
} PageTopic;

/* One open page. It reads the store only when the state, or the viewer's team, may have changed. */
typedef struct {
    Access *access;
    guint64 seen;
    unsigned stage;
    bool is_due[TOPIC_COUNT];
    gint64 next_board_us;
    gint64 board_changed_us;
} PageEventStream;

static void mark_due_topics(PageEventStream *stream, Change change)
{
    bool is_own = change.team != 0 && change.team == access_team_key(stream->access);
    bool is_open = is_own || access_is_host(stream->access);
    if (change.kind == CHANGE_ALL || change.kind == CHANGE_LOST) {
        stream->is_due[TOPIC_STATE] = true;
        return;
    }
    if (change.kind == CHANGE_CLARIFICATION) {
        stream->is_due[TOPIC_CLARIFICATIONS] |= is_open || change.is_public;
        return;
    }
    stream->is_due[TOPIC_SUBMISSIONS] |= is_open && change.kind != CHANGE_TEAM;
    /* Even the moment of a hidden judgement is kept back: it would tell how long the run took. */
    if (is_open || change.is_public) {
        stream->is_due[TOPIC_BOARD] = true;
        stream->board_changed_us = g_get_monotonic_time();
    }
}

/* The viewer may have joined the team that has changed, or left it. */
static bool notice_own_team(PageEventStream *stream, gint64 changed, GError **error)
{
    Access *access = stream->access;
    if (!access->viewer || access->viewer->is_host) {
        return true;
    }
    if (access->team) {
        stream->is_due[TOPIC_STATE] |= access->team->key == changed;
        return true;
    }
    access->team = team_read_own(access->site, access->contest->key, access->viewer->id, error);
    stream->is_due[TOPIC_STATE] |= access->team != NULL;
    return !*error;
}

static bool follow_changes(PageEventStream *stream, GError **error)
{
    Access *access = stream->access;
    gint64 key = access->contest ? access->contest->key : 0;
    Change change;
    while (changes_next(access->site->changes, key, &stream->seen, &change)) {
        if (change.kind == CHANGE_TEAM && !notice_own_team(stream, change.team, error)) {
            return false;
        }
        mark_due_topics(stream, change);
    }
    if (stream->is_due[TOPIC_STATE] && !access_refresh(access, error)) {
        return false;
    }
    unsigned stage = access->contest ? clock_stage(access->contest, site_now_ms()) : 0;
    stream->is_due[TOPIC_STATE] |= stage != stream->stage;
    stream->stage = stage;
    return true;
}

static void write_due_topics(PageEventStream *stream, GString *out)
{
    static const char *const NAMES[] = {"state", "board", "submissions", "clarifications"};
    gint64 now_us = g_get_monotonic_time();
    for (PageTopic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (!stream->is_due[topic] || (topic == TOPIC_BOARD && now_us < stream->next_board_us)) {
            continue;
        }
        g_string_append_printf(out, "retry: 1000\ndata: %s\n\n", NAMES[topic]);
        stream->is_due[topic] = false;
        if (topic == TOPIC_BOARD) {
            /* A page that is about to fetch a board that may lag must hear of it again. */
            stream->is_due[topic] = now_us < stream->board_changed_us + SCOREBOARD_MAX_LAG_US;
            stream->next_board_us = now_us + BOARD_PAUSE_US;
        }
    }
}

static void wait_for_news(const PageEventStream *stream, gint64 deadline_us)
{
    Changes *changes = stream->access->site->changes;
    if (access_is_host(stream->access)) {
        gint64 soon_us = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
        changes_wait(changes, stream->seen, MIN(deadline_us, soon_us));
    } else {
        changes_wait_as(changes, access_team_key(stream->access), stream->seen, deadline_us);
    }
}

static bool write_next_events(void *context, GString *out, GError **error)
{
    PageEventStream *stream = context;
    gint64 heartbeat_us = g_get_monotonic_time() + HEARTBEAT_US;
    while (follow_changes(stream, error)) {
        write_due_topics(stream, out);
        if (out->len > 0) {
            return true;
        }
        if (changes_are_stopped(stream->access->site->changes) ||
            g_get_monotonic_time() >= heartbeat_us) {
            g_string_append(out, "event: alive\ndata\n\n");
            return true;
        }
        wait_for_news(stream, stream->is_due[TOPIC_BOARD] ? stream->next_board_us : heartbeat_us);
    }
    return false;
}

json_t *page_events_reply(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    Access *access = &request->access;
    PageEventStream stream = {access, changes_position(access->site->changes),
                              .is_due[TOPIC_STATE] = true};
    return reply_stream(request, "text/event-stream", write_next_events,
                        g_memdup2(&stream, sizeof stream));
}
