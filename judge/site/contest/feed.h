/* A CLICS event feed, 2023-06 or 2026-01, as what the standings are computed from. */
#pragma once

#include "base/error.h"
#include "site/contest/standings.h"

#include <stdio.h>

typedef struct {
    char *title;
    Rules rules; /* with the contest's own freeze, whether or not it has thawed */
    Field field; /* without hidden teams; teams are in order of name, problems of ordinal */
    GHashTable *team_names; /* by id */
    GPtrArray *problem_labels;
    GPtrArray *scores;    /* what the attempts point to */
    gint64 start_unix_ms; /* 0 if unknown */
    json_t *state;        /* in CLICS's form, with null for what has not happened */
    GPtrArray *warnings;  /* of char */
} Feed;

/* Reads to the end of `stream`. Fails with JUDGE_ERROR_INPUT, giving `name` and the line. */
Feed *feed_read(FILE *stream, const char *name, GError **error);
void feed_free(Feed *feed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Feed, feed_free)

/* Whether the contest has reached `stage` of its state, such as "thawed". */
bool feed_has_reached(const Feed *feed, const char *stage);

/* A CLICS 2023-06 scoreboard object under `rules`, as a new reference. */
json_t *feed_scoreboard(const Feed *feed, Rules rules);
