/* The scoreboard, computed once for each change however many ask for it. */
#pragma once

#include "server/hall.h"

typedef struct Boards Boards;

Boards *boards_new(void);
void boards_free(Boards *boards);

typedef enum { BOARD_FOR_PAGES, BOARD_FOR_CLICS, BOARD_FORMS } BoardForm;

/*
 * As JSON text, borrowed until the lock is let go. Without `is_full` it is as the public sees it.
 * The form for CLICS is only its rows.
 */
GBytes *boards_text(Hall *hall, BoardForm form, bool is_full);

/* Its rows, with the first solves marked, as a new reference. */
json_t *boards_rows(const Hall *hall, bool is_full);
