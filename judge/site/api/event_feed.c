/*
 * The feed is not stored. A reader gets a dump of every object as it is now, and then follows the
 * state's list of changes. A CHANGE_ALL starts another dump. A dump is sent a piece at a time, and
 * goes only as far as each collection went when it began, so nothing in it refers to an object that
 * has not been sent.
 */
#include "site/api/event_feed.h"

#include "base/json.h"
#include "site/api/clics_objects.h"
#include "site/api/event_feed_token.h"
#include "site/http/reply.h"

enum { PIECE_BYTES = 16 * 1024, NO_DUMP = CLICS_COLLECTION_COUNT };

typedef struct {
    ContestState *state;
    const Account *viewer;
    bool follows;
    bool is_new;

    /* Positions in the state's list of changes. */
    size_t seen;      /* past those that were followed */
    size_t scanned;   /* past those that look_ahead has read */
    size_t next_dump; /* past the last CHANGE_ALL among those */

    size_t collection; /* where the dump is, or NO_DUMP */
    size_t index;
    size_t counts[CLICS_COLLECTION_COUNT];
} EventFeedStream;

/* Takes `data`. A line within a dump has no token, since a dump cannot be resumed. */
static void write_line(const EventFeedStream *feed, const char *type, const char *id, json_t *data,
                       GString *out)
{
    g_autofree char *token = feed->collection == NO_DUMP ? event_feed_token_make(feed->seen) : NULL;
    json_auto_t *line =
        json_pack("{ss ss? so ss*}", "type", type, "id", id, "data", data, "token", token);
    json_append_line(out, line);
}

static void write_object(const EventFeedStream *feed, const ClicsCollection *collection,
                         size_t index, GString *out)
{
    json_t *data = collection->view(feed->state, index, feed->viewer);
    if (data) {
        write_line(feed, collection->name, json_string_value(json_object_get(data, "id")), data,
                   out);
    }
}

static void begin_dump(EventFeedStream *feed, GString *out)
{
    feed->collection = feed->index = 0;
    for (size_t index = 0; index < CLICS_COLLECTION_COUNT; index++) {
        feed->counts[index] = CLICS_COLLECTIONS[index]->count(feed->state);
    }
    write_line(feed, "contest", NULL, clics_objects_contest(feed->state), out);
}

/* A dump ends with the state, unless that is the final one, which must be the last line of all. */
static void continue_dump(EventFeedStream *feed, GString *out)
{
    if (feed->index < feed->counts[feed->collection]) {
        write_object(feed, CLICS_COLLECTIONS[feed->collection], feed->index++, out);
        return;
    }
    feed->index = 0;
    if (++feed->collection == NO_DUMP && !clics_objects_are_final(feed->state)) {
        write_line(feed, "state", NULL, clics_objects_state(feed->state), out);
    }
}

static void write_withdrawal(const EventFeedStream *feed, StateChange change, GString *out)
{
    const ContestSubmission *submission = feed->state->submissions->pdata[change.index];
    g_autofree char *id = clics_objects_judgement_id(submission, change.round);
    if (clics_objects_shows_judgement(feed->state, submission, feed->viewer)) {
        write_line(feed, CLICS_JUDGEMENTS.name, id, json_null(), out);
    }
}

/*
 * A dump that is due replaces the one under way, and all changes before it except withdrawals. Sent
 * as they are now, those changes could refer to problems that the reader has not yet been given.
 */
static void look_ahead(EventFeedStream *feed)
{
    const GArray *changes = feed->state->changes;
    for (feed->scanned = MAX(feed->scanned, feed->seen); feed->scanned < changes->len;) {
        if (g_array_index(changes, StateChange, feed->scanned++).kind == CHANGE_ALL) {
            feed->next_dump = feed->scanned;
            feed->collection = NO_DUMP;
        }
    }
}

static void follow_change(EventFeedStream *feed, GString *out)
{
    static const ClicsCollection *const COLLECTIONS[] = {
        [CHANGE_TEAM] = &CLICS_TEAMS,
        [CHANGE_SUBMISSION] = &CLICS_SUBMISSIONS,
        [CHANGE_JUDGEMENT] = &CLICS_JUDGEMENTS,
        [CHANGE_CLARIFICATION] = &CLICS_CLARIFICATIONS,
    };
    StateChange change = g_array_index(feed->state->changes, StateChange, feed->seen++);
    if (feed->seen < feed->next_dump && change.kind != CHANGE_JUDGEMENT_WITHDRAWN) {
        return;
    }
    if (change.kind == CHANGE_JUDGEMENT_WITHDRAWN) {
        write_withdrawal(feed, change, out);
    } else if (change.kind == CHANGE_ALL) {
        begin_dump(feed, out);
    } else {
        write_object(feed, COLLECTIONS[change.kind], change.index, out);
    }
}

static bool write_next_piece(void *context, GString *out)
{
    EventFeedStream *feed = context;
    ContestState *state = feed->state;
    gint64 heartbeat_us = g_get_monotonic_time() + HEARTBEAT_US;
    if (feed->is_new) {
        feed->is_new = false;
        feed->seen = state->changes->len;
        begin_dump(feed, out);
    }
    while (out->len < PIECE_BYTES) {
        look_ahead(feed);
        if (feed->collection != NO_DUMP) {
            continue_dump(feed, out);
        } else if (feed->seen < state->changes->len) {
            follow_change(feed, out);
        } else if (clics_objects_are_final(state)) {
            write_line(feed, "state", NULL, clics_objects_state(state), out);
            return false;
        } else if (!feed->follows || out->len > 0) {
            return feed->follows;
        } else if (!contest_state_wait(state, heartbeat_us)) {
            g_string_append_c(out, '\n');
        }
    }
    return true;
}

/* A token is of one run of the server. After a restart, the reader must begin again. */
static bool read_token(EventFeedStream *feed, const char *token, GError **error)
{
    guint64 seen = 0;
    if (!event_feed_token_read(token, &seen)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "the token is not known; ask again without since_token");
    }
    feed->seen = seen;
    return true;
}

json_t *event_feed_reply(HttpRequest *request, GError **error)
{
    const char *token = request_argument(request, "since_token");
    EventFeedStream feed = {request->state, request->viewer,
                            .follows = g_strcmp0(request_argument(request, "stream"), "false") != 0,
                            .is_new = !token, .collection = NO_DUMP};
    if (token && !read_token(&feed, token, error)) {
        return NULL;
    }
    return reply_stream(request, "application/x-ndjson", write_next_piece,
                        g_memdup2(&feed, sizeof feed));
}
