/* A CLICS event feed, 2023-06 or 2026-01, as what the standings are computed from. */
#pragma once

#include "site/contest/standings/standings.h"

/*
 * The judgement type of a submission that failed a test and still has points. It is `solved`, as
 * the ICPC's tools count no other type's score. The judgement's `verdict` then says how it failed.
 */
#define FEED_PARTLY_ACCEPTED "PA"

typedef struct {
    char *title;
    StandingsRules rules;   /* with the contest's own freeze, whether or not it has thawed */
    StandingsInput input;   /* without hidden teams; teams sorted by name, problems by ordinal */
    GHashTable *team_names; /* by id */
    GPtrArray *problem_labels;
    GPtrArray *scores;    /* what the attempts point to */
    gint64 start_unix_ms; /* 0 if unknown */
    json_t *state;        /* in CLICS's form, with null for what has not happened */
    GPtrArray *warnings;  /* of char */
} ParsedFeed;

/* An empty one. feed_read.h reads one from a file. */
ParsedFeed *feed_new(void);
void feed_free(ParsedFeed *feed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ParsedFeed, feed_free)

/* Whether the contest has reached `stage` of its state, such as "thawed". */
bool feed_has_reached(const ParsedFeed *feed, const char *stage);

/* A CLICS 2023-06 scoreboard object under `rules`, as a new reference. */
json_t *feed_scoreboard(const ParsedFeed *feed, StandingsRules rules);

/* Whether it has verdicts that the freeze still hides from the teams, as a jury's feed does. */
bool feed_has_frozen_verdicts(const ParsedFeed *feed);
