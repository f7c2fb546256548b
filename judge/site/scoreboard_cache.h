/*
 * The scoreboard, computed once for each change however many ask for it. With over 100 teams it may
 * lag behind the submissions by half a second. A change that the host makes always shows at once.
 */
#pragma once

#include "site/contest_state.h"

typedef struct ScoreboardCache ScoreboardCache;

ScoreboardCache *scoreboard_cache_new(void);
void scoreboard_cache_free(ScoreboardCache *cache);

typedef enum { SCOREBOARD_FOR_PAGES, SCOREBOARD_FOR_CLICS, SCOREBOARD_FORMATS } ScoreboardFormat;

/*
 * As JSON text, borrowed until the lock is let go. Without `is_full` it is as the public sees it.
 * The format for CLICS is only its rows.
 */
GBytes *scoreboard_cache_text(ContestState *state, ScoreboardFormat format, bool is_full);

/* Whether the text that would be given now leaves out a change. */
bool scoreboard_cache_is_stale(const ContestState *state);

/* Its rows, with the first solves marked, as a new reference. */
json_t *scoreboard_cache_rows(const ContestState *state, bool is_full);
