/*
 * The scoreboard, computed once for each change however many ask for it. One of over 100 teams is
 * costly, so it may be up to half a second behind the submissions, though never behind the host.
 */
#pragma once

#include "site/contest_state.h"

typedef struct Boards Boards;

Boards *boards_new(void);
void boards_free(Boards *boards);

typedef enum { BOARD_FOR_PAGES, BOARD_FOR_CLICS, BOARD_FORMS } BoardForm;

/*
 * As JSON text, borrowed until the lock is let go. Without `is_full` it is as the public sees it.
 * The form for CLICS is only its rows.
 */
GBytes *boards_text(ContestState *hall, BoardForm form, bool is_full);

/* Whether the text that would be given now leaves out a change. */
bool boards_lag(const ContestState *hall);

/* Its rows, with the first solves marked, as a new reference. */
json_t *boards_rows(const ContestState *hall, bool is_full);
