/* The subjects on which clients and workers talk, and the words that they answer with. */
#pragma once

/* A job: {"ticket": "CLIENT.NUMBER", "problem": LOT, "commission": …}. */
#define SUBJECT_JOBS "judge.jobs"

/* Workers' cards, and a client's request that each send its own now. */
#define SUBJECT_CARDS "judge.cards"
#define SUBJECT_ROLL_CALL "judge.roll-call"

/*
 * A worker's requests about a job, each after this prefix and the ticket:
 *   claim                         the body is its card
 *   alone.WORKER                  it now runs this job and no other
 *   supply.LOT.CHUNK
 *   result.WORKER.OFFSET.TOTAL    the body is a part of the result
 *   failure.WORKER.OFFSET.TOTAL   the same, for one that is JE
 */
#define SUBJECT_TICKETS "judge.tickets."

/* Any other reply to `supply` is why it failed. */
#define REPLY_YES "yes"
#define REPLY_NO "no"
#define REPLY_ALONE "alone" /* to a claim: yes, but with no other job beside it */
