/* The one road to a verdict: a problem, a submission and options go in; every command uses it. */
#pragma once

#include "engine/submission.h"

typedef struct {
    const Language *language; /* NULL: go by the files */
    const Bundle *files;      /* if set, these are judged, and the path only names them */
    bool is_solver;           /* it may be in any language */
    Mode mode;
    bool all;
    bool samples;
    unsigned timeouts; /* unless it is 0, in place of the problem's */
    double seconds; /* unless it is 0, a bound in place of the time limit; a TLE is not retried */

    /*
     * For checking a package: a program that is too slow is let run up to the package's margin,
     * to show how slow. After that, tests that cannot count stop it at the limit.
     */
    bool measure_margin;
} JobOptions;

typedef struct Job Job;

/* Queues the file, folder or archive at `path`. The problem must be prepared, and outlive it. */
Job *job_start(Engine *engine, const Problem *problem, const char *path, JobOptions options);

/* The same from start to finish, on the worker that `crew` belongs to. */
Verdict *job_judge(Engine *engine, WorkerBoxes *boxes, const Problem *problem, const char *path,
                   JobOptions options);

/* The same for a submission that has been read, always in this machine's boxes. */
Verdict *job_judge_here(Engine *engine, WorkerBoxes *boxes, const Problem *problem,
                        const Submission *submission, const char *name, JobOptions options);

/* Told now and then how far some work is, from 0 to 1. */
typedef void JobProgress(const char *label, double fraction);

/*
 * Waits for the job, which is number `index` of `count` for `progress` (may be NULL), and frees
 * it. There is always a verdict, if only a refusal or JE.
 */
Verdict *job_finish(Job *job, JobProgress *progress, size_t index, size_t count);
