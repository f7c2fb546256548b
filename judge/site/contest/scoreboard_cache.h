/*
 * A scoreboard as text, computed once for each change however many ask for it. With over 100 teams
 * it may lag behind the submissions by half a second. A host's change always shows at once.
 */
#pragma once

#include "site/contest/scoreboard.h"

typedef struct ScoreboardCache ScoreboardCache;

ScoreboardCache *scoreboard_cache_new(Site *site);
void scoreboard_cache_free(ScoreboardCache *cache);

/* The first is scoreboard_view, and the second only the rows. */
typedef enum { SCOREBOARD_FOR_PAGES, SCOREBOARD_FOR_CLICS } ScoreboardFormat;

enum { SCOREBOARD_MAX_LAG_US = G_USEC_PER_SEC / 2 };

/* Not for SCOREBOARD_VIRTUAL, which is each viewer's own. Refuses the library, which has none. */
GBytes *scoreboard_cache_text(const Access *access, ScoreboardKind kind, ScoreboardFormat format,
                              GError **error);
