/* A contest's standings, from the store. scoreboard_cache.h keeps them as text. */
#pragma once

#include "site/contest/access.h"

/* Subtasks' points that sum to within this of a problem's most are full marks. */
#define SCORE_TOLERANCE 1e-6

typedef enum {
    SCOREBOARD_PUBLIC,
    SCOREBOARD_FULL,      /* without the freeze */
    SCOREBOARD_UPSOLVING, /* every team's every submission, however late */
    SCOREBOARD_VIRTUAL,   /* the viewer's team among the official ones, at the same contest time */
} ScoreboardKind;

/* The input of the standings, with what it borrows from. */
typedef struct {
    StandingsRules rules;
    StandingsInput input;
    GPtrArray *team_names; /* in the order of the input's ids */
    GArray *team_keys;     /* of gint64, likewise */
    GPtrArray *scores;
} Scoreboard;

/* It borrows from the contest. Whoever calls it must have checked that the viewer may see it. */
Scoreboard *scoreboard_read(const Access *access, ScoreboardKind kind, GError **error);
void scoreboard_free(Scoreboard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scoreboard, scoreboard_free)

/* The teams' names, by id. */
json_t *scoreboard_view_names(const Scoreboard *board);

/* {is_frozen, teams: the names by id, rows: as CLICS has them, with the first solves marked}. */
json_t *scoreboard_view(const Access *access, ScoreboardKind kind, GError **error);
