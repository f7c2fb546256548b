/* The subjects on which clients and workers talk, and the words that they answer with. */
#pragma once

/* A job: {"ticket": its id, "problem": the name of the manifest, "request": job_request.c}. */
#define SUBJECT_JOBS "judge.jobs"

/* Each worker's status, and a client's request that each send its own now. */
#define SUBJECT_STATUS "judge.cards"
#define SUBJECT_STATUS_REQUEST "judge.roll-call"

/*
 * A worker's requests about a job, each after this prefix and the job's id:
 *   claim                         the body is its status
 *   alone.WORKER                  it now runs this job and no other
 *   supply.BLOB.CHUNK             the client is to put this chunk in the bucket
 *   result.WORKER.OFFSET.TOTAL    the body is a part of the verdict (verdict_codec.h)
 *   failure.WORKER.OFFSET.TOTAL   the same, for JE, or of {"failure": TEXT}
 */
#define SUBJECT_JOB_REQUESTS "judge.tickets."

/* Any other reply to `supply` is why it failed. */
#define REPLY_YES "yes"
#define REPLY_NO "no"
#define REPLY_ALONE "alone" /* to a claim: yes, but with no other job beside it */
