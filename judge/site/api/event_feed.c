/*
 * The feed is not stored. A reader gets a dump of every object as it is now, and then follows the
 * site's changes. A CHANGE_ALL starts another dump, and so does the start, the freeze or the end. A
 * dump is sent a piece at a time, and goes only as far as each collection went when it began, so
 * nothing in it refers to an object that has not been sent.
 */
#include "site/api/event_feed.h"

#include "base/json.h"
#include "site/api/clics_objects.h"
#include "site/api/event_feed_token.h"
#include "site/http/reply.h"

enum { PIECE_BYTES = 16 * 1024, NO_DUMP = CLICS_COLLECTION_COUNT, STAGE_COUNT = 8 };

/* The clock's stages are not announced, so a feed looks for them this often. */
#define STAGE_POLL_US (100 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    Access *access;
    bool follows;
    bool needs_dump;
    guint64 seen;   /* the position among the site's changes */
    unsigned stage; /* the clock's, when the last dump began */

    size_t collection; /* where the dump is, or NO_DUMP */
    ClicsRange ranges[CLICS_COLLECTION_COUNT];
} EventFeedStream;

/* Final results can be read a moment before they are announced, so they are a stage too. */
static unsigned current_stage(const Access *access)
{
    return clics_objects_are_final(access) ? STAGE_COUNT - 1
                                           : clock_stage(access->contest, access->now_ms);
}

/* Takes `data`. A line within or before a dump has no token, since a dump cannot be resumed. */
static void write_line(const EventFeedStream *feed, const char *type, const char *id, json_t *data,
                       GString *out)
{
    g_autofree char *token = NULL;
    if (feed->collection == NO_DUMP && !feed->needs_dump) {
        token = event_feed_token_make(feed->seen * STAGE_COUNT + feed->stage);
    }
    json_auto_t *line =
        json_pack("{ss ss? so ss*}", "type", type, "id", id, "data", data, "token", token);
    json_append_line(out, line);
}

static void write_object(const EventFeedStream *feed, const ClicsCollection *collection,
                         json_t *data, GString *out)
{
    const char *id = json_string_value(json_object_get(data, "id"));
    write_line(feed, collection->name, id, json_incref(data), out);
}

/* The ranges are taken last to first, so that each has all that the later ones refer to. */
static bool begin_dump(EventFeedStream *feed, GString *out, GError **error)
{
    Access *access = feed->access;
    if (!access_refresh(access, error)) {
        return false;
    }
    for (size_t index = CLICS_COLLECTION_COUNT; index-- > 0;) {
        if (!clics_objects_range(access, CLICS_COLLECTIONS[index], &feed->ranges[index], error)) {
            return false;
        }
    }
    feed->needs_dump = false;
    feed->collection = 0;
    feed->stage = current_stage(access);
    write_line(feed, "contest", NULL, clics_objects_contest(access->contest), out);
    return true;
}

/* A dump ends with the state, unless that is the final one, which must be the last line of all. */
static bool continue_dump(EventFeedStream *feed, GString *out, GError **error)
{
    const ClicsCollection *collection = CLICS_COLLECTIONS[feed->collection];
    ClicsRange *range = &feed->ranges[feed->collection];
    if (range->after < range->last) {
        json_auto_t *piece = clics_objects_next_piece(feed->access, collection, range, error);
        for (size_t index = 0; index < json_array_size(piece); index++) {
            write_object(feed, collection, json_array_get(piece, index), out);
        }
        return piece != NULL;
    }
    if (++feed->collection == NO_DUMP && !clics_objects_are_final(feed->access)) {
        write_line(feed, "state", NULL, clics_objects_state(feed->access), out);
    }
    return true;
}

static bool write_withdrawal(const EventFeedStream *feed, Change change, GString *out,
                             GError **error)
{
    const Access *access = feed->access;
    g_autoptr(ContestSubmission) submission =
        contest_submission_read(access->site, access->contest, change.id, error);
    if (submission && clics_objects_shows_judgement(access, submission)) {
        g_autofree char *id = clics_objects_judgement_id(change.id, change.round);
        write_line(feed, CLICS_JUDGEMENTS.name, id, json_null(), out);
    }
    return !*error;
}

/*
 * A dump that is due replaces all changes before it except withdrawals. Sent as they are now, those
 * changes could refer to problems that the reader has not yet been given.
 */
static bool follow_change(EventFeedStream *feed, Change change, GString *out, GError **error)
{
    static const ClicsCollection *const COLLECTIONS[] = {
        [CHANGE_TEAM] = &CLICS_TEAMS,
        [CHANGE_SUBMISSION] = &CLICS_SUBMISSIONS,
        [CHANGE_JUDGEMENT] = &CLICS_JUDGEMENTS,
        [CHANGE_CLARIFICATION] = &CLICS_CLARIFICATIONS,
    };
    if (change.kind == CHANGE_LOST) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the reader has fallen too far behind");
    }
    if (change.kind == CHANGE_JUDGEMENT_WITHDRAWN) {
        return write_withdrawal(feed, change, out, error);
    }
    feed->needs_dump |= change.kind == CHANGE_ALL;
    if (feed->needs_dump) {
        return true;
    }
    json_auto_t *data =
        clics_objects_read(feed->access, COLLECTIONS[change.kind], change.id, error);
    if (data) {
        write_object(feed, COLLECTIONS[change.kind], data, out);
    }
    return !*error;
}

/*
 * The contest is read again for each change, so what the freeze hides is never judged by a clock
 * from before a host pressed Freeze.
 */
static bool notice_state(EventFeedStream *feed, bool has_change, GError **error)
{
    Access *access = feed->access;
    access->now_ms = site_now_ms();
    if (has_change && !access_refresh(access, error)) {
        return false;
    }
    LastChanges last = changes_last(access->site->changes, access->contest->key);
    feed->needs_dump |= last.all > feed->seen;
    feed->needs_dump |= current_stage(access) != feed->stage;
    return true;
}

typedef enum { FEED_GOES_ON, FEED_IS_IDLE, FEED_HAS_FAILED } FeedStep;

static FeedStep take_step(EventFeedStream *feed, GString *out, GError **error)
{
    const Access *access = feed->access;
    if (feed->collection != NO_DUMP) {
        return continue_dump(feed, out, error) ? FEED_GOES_ON : FEED_HAS_FAILED;
    }
    Change change;
    bool has_change =
        changes_next(access->site->changes, access->contest->key, &feed->seen, &change);
    if (!notice_state(feed, has_change, error)) {
        return FEED_HAS_FAILED;
    }
    if (has_change) {
        return follow_change(feed, change, out, error) ? FEED_GOES_ON : FEED_HAS_FAILED;
    }
    if (feed->needs_dump) {
        return begin_dump(feed, out, error) ? FEED_GOES_ON : FEED_HAS_FAILED;
    }
    return FEED_IS_IDLE;
}

static bool write_next_piece(void *context, GString *out, GError **error)
{
    EventFeedStream *feed = context;
    Changes *changes = feed->access->site->changes;
    gint64 heartbeat_us = g_get_monotonic_time() + HEARTBEAT_US;
    while (out->len < PIECE_BYTES) {
        FeedStep step = take_step(feed, out, error);
        if (step == FEED_HAS_FAILED) {
            return false;
        }
        if (step == FEED_GOES_ON) {
            continue;
        }
        if (clics_objects_are_final(feed->access)) {
            write_line(feed, "state", NULL, clics_objects_state(feed->access), out);
            return false;
        }
        if (!feed->follows || out->len > 0) {
            return feed->follows;
        }
        changes_wait(changes, feed->seen, g_get_monotonic_time() + STAGE_POLL_US);
        if (changes_are_stopped(changes) || g_get_monotonic_time() >= heartbeat_us) {
            g_string_append_c(out, '\n');
        }
    }
    return true;
}

/* A token is of one run of the server. After a restart, the reader must begin again. */
static bool read_token(EventFeedStream *feed, const char *token, GError **error)
{
    guint64 number = 0;
    bool is_known = event_feed_token_read(token, &number);
    feed->seen = number / STAGE_COUNT;
    feed->stage = number % STAGE_COUNT;
    guint64 position = feed->seen;
    Change first = {0};
    changes_next(feed->access->site->changes, feed->access->contest->key, &position, &first);
    if (!is_known || first.kind == CHANGE_LOST) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "the token is not known; ask again without since_token");
    }
    return true;
}

json_t *event_feed_reply(HttpRequest *request, GError **error)
{
    const char *token = request_argument(request, "since_token");
    EventFeedStream feed = {
        &request->access, .follows = g_strcmp0(request_argument(request, "stream"), "false") != 0,
        .needs_dump = !token, .seen = changes_position(request->access.site->changes),
        .collection = NO_DUMP};
    if (token && !read_token(&feed, token, error)) {
        return NULL;
    }
    return reply_stream(request, "application/x-ndjson", write_next_piece,
                        g_memdup2(&feed, sizeof feed));
}
