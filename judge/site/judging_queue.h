/*
 * Whose run a free worker takes next: that of the team with the fewest running, and among those the
 * one that has waited longest for a turn. Rejudging takes the workers that are left over.
 */
#pragma once

#include "site/contest_state.h"

typedef struct JudgingQueue JudgingQueue;

JudgingQueue *judging_queue_new(void);
void judging_queue_free(JudgingQueue *queue);

/* Does nothing for one that is judged or already queued. */
void judging_queue_add(ContestState *state, ContestSubmission *submission);

/* At the start: all that the last run of the server left without a judgement. */
void judging_queue_add_unjudged(ContestState *state);

/* A trial run or an explanation: it is queued, but not stored. It is called without the lock. */
typedef json_t *UnstoredRun(WorkerBoxes *boxes, void *context);

/* Waits for its turn and its result, letting go of the lock. A team may have one at a time. */
json_t *judging_queue_run_unstored(ContestState *state, Team *team, UnstoredRun *function,
                                   void *context, GError **error);

/* What is dropped is still in the store, and is queued again at the next start. */
void judging_queue_drop_all(ContestState *state);

/* For the host's page, as a new reference. */
json_t *judging_queue_describe(const ContestState *state);
