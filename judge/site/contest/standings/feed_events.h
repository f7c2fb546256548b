/* The events of a CLICS feed, replayed: what is left of each object after the last of them. */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

/* The types of event that bear on the standings. The first two have one object each. */
typedef enum {
    FEED_CONTEST,
    FEED_STATE,
    FEED_JUDGEMENT_TYPES,
    FEED_PROBLEMS,
    FEED_TEAMS,
    FEED_SUBMISSIONS,
    FEED_JUDGEMENTS,
    FEED_TYPE_COUNT,
} FeedEventType;

typedef struct {
    char *id; /* "" for the contest and the state */
    json_t *data;
    const char *source; /* the feed's name */
    size_t line;        /* of its last event */
    size_t arrival;     /* grows with each new object; an update keeps it */
} FeedObject;

typedef struct {
    const char *name;                     /* borrowed */
    GHashTable *objects[FEED_TYPE_COUNT]; /* of FeedObject, by id */
    size_t arrivals;
    size_t truncated_line;    /* the last line, if it broke off and was left out; else 0 */
    size_t unknown_type_line; /* the first event of a type that CLICS does not have; else 0 */
    char *unknown_type;
} FeedEvents;

/* Reads to the end of `stream`. Fails with JUDGE_ERROR_INPUT, giving `name` and the line. */
FeedEvents *feed_events_read(FILE *stream, const char *name, GError **error);
void feed_events_free(FeedEvents *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FeedEvents, feed_events_free)

/* NULL if there is no such object, or if `id` is NULL. */
const FeedObject *feed_events_find(const FeedEvents *events, FeedEventType type, const char *id);

/* Of FeedObject, borrowed, in order of arrival. The caller frees the array. */
GPtrArray *feed_events_list(const FeedEvents *events, FeedEventType type);

/* Whether it has `key`, as anything but null. */
bool feed_events_has(const FeedObject *object, const char *key);

/* NULL unless it is a string. */
const char *feed_events_text(const FeedObject *object, const char *key);

/* Fails with "FEED:LINE: KEY must be WANTED, not …". The second does so unless it is a time. */
bool feed_events_mismatch(const FeedObject *object, const char *key, const char *wanted,
                          GError **error);
bool feed_events_read_span(const FeedObject *object, const char *key, gint64 *span_ms,
                           GError **error);
