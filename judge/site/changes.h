/* The latest changes to the store, for the streams and caches that follow it. Thread-safe. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    CHANGE_ALL, /* anything may look different */
    CHANGE_TEAM,
    CHANGE_SUBMISSION,
    CHANGE_JUDGEMENT,
    CHANGE_JUDGEMENT_WITHDRAWN,
    CHANGE_CLARIFICATION,
    CHANGE_LOST, /* never added: the reader fell so far behind that some are forgotten */
} ChangeKind;

typedef struct {
    ChangeKind kind;
    bool is_public; /* it shows on the public scoreboard, or is a clarification for all */
    gint64 contest; /* its key; 0 for the whole site */
    gint64 team;    /* the key of the team that it concerns, or 0 */
    gint64 id;      /* of the submission or the clarification; a team's key */
    gint64 round;   /* of the judgement that was withdrawn */
} Change;

typedef struct Changes Changes;

Changes *changes_new(void);
void changes_free(Changes *changes);

void changes_add(Changes *changes, Change change);

/* How many there have been since the server started. */
guint64 changes_position(Changes *changes);

/* Gives the next from `*position` on that is of `contest` or the whole site, and moves past it. */
bool changes_next(Changes *changes, gint64 contest, guint64 *position, Change *change);

/* Positions just past the last changes that concern a contest. */
typedef struct {
    guint64 any;
    guint64 all; /* the last CHANGE_ALL */
} LastChanges;

LastChanges changes_last(Changes *changes, gint64 contest);

/* Waits for a change past `position`, until `deadline_us` in monotonic time or the server stops. */
void changes_wait(Changes *changes, guint64 position, gint64 deadline_us);

/*
 * The same for a page, of which there may be hundreds that must not all wake at each submission. It
 * returns at once for a change that concerns `team` or everyone, and otherwise within a second.
 */
void changes_wait_as(Changes *changes, gint64 team, guint64 position, gint64 deadline_us);

/* Ends every wait, now and from now on. */
void changes_stop(Changes *changes);
bool changes_are_stopped(Changes *changes);
