/*
 * Whose run a free worker takes next: that of the team with the fewest running, and among those the
 * one that has waited longest for a turn. Rejudging takes the workers that are left over.
 */
#pragma once

#include "site/contest_state.h"

typedef struct Queue Queue;

Queue *queue_new(void);
void queue_free(Queue *queue);

/* Does nothing for one that is judged or already queued. */
void queue_entry(ContestState *hall, Entry *entry);

/* A trial or an explanation: it takes a turn, but is not stored. It is called without the lock. */
typedef json_t *SideRun(WorkerBoxes *boxes, void *context);

/* Waits for its turn and its result, letting go of the lock. A team may have one at a time. */
json_t *queue_side_run(ContestState *hall, Team *team, SideRun *side_run, void *context,
                       GError **error);

/* What is dropped is still in the store, and is queued again at the next start. */
void queue_drop_all(ContestState *hall);

/* For the host's page, as a new reference. */
json_t *queue_describe(const ContestState *hall);
