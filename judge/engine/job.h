/* Judges one submission on one problem. Every command gets its verdicts here. */
#pragma once

#include "engine/engine.h"
#include "engine/job_options.h"
#include "engine/submission.h"

typedef struct Job Job;

/* Queues the file, folder or archive at `path`. The problem must be prepared, and outlive it. */
Job *job_start(Engine *engine, const Problem *problem, const char *path, JobOptions options);

/* The same from start to finish, on the worker that `boxes` belongs to. */
Verdict *job_judge(Engine *engine, WorkerBoxes *boxes, const Problem *problem, const char *path,
                   JobOptions options);

/* The same for a submission that has been read, always in this machine's boxes. */
Verdict *job_judge_here(Engine *engine, WorkerBoxes *boxes, const Problem *problem,
                        const Submission *submission, const char *name, JobOptions options);

/*
 * Only reads and builds the submission, in this machine's boxes, for a caller that runs it itself.
 * `*verdict` gets the limits and the compiler's log or, if the result is NULL, the reason for that.
 */
Program *job_build(Engine *engine, WorkerBoxes *boxes, const Problem *problem, const char *path,
                   JobOptions options, Verdict **verdict);

/* Told now and then how far some work is, from 0 to 1. */
typedef void JobProgress(const char *label, double fraction);

/*
 * Waits for the job, which is number `index` of `count` for `progress` (may be NULL), and frees
 * it. There is always a verdict, if only a refusal or JE.
 */
Verdict *job_finish(Job *job, JobProgress *progress, size_t index, size_t count);
