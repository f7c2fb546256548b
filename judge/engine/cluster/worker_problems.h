/* The problems that a worker has ready to judge on. Any thread may use them. */
#pragma once

#include "engine/cluster/job_request.h"

typedef struct {
    char *key; /* its manifest's name and its own */
    GMutex loading;
    Problem *problem;
} WorkerProblem;

void worker_problem_unref(WorkerProblem *ready);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkerProblem, worker_problem_unref)

typedef struct {
    GMutex lock;
    GQueue recent; /* of WorkerProblem, the one used last first */
} WorkerProblems;

void worker_problems_init(WorkerProblems *problems);
void worker_problems_clear(WorkerProblems *problems);

/* Fetches its files and builds its programs, unless it is ready. Not to be called from the pool. */
WorkerProblem *worker_problems_get(WorkerProblems *problems, Engine *engine,
                                   const RequestedProblem *requested, const BlobSource *source,
                                   GError **error);

/* The next to ask for it loads it again. */
void worker_problems_forget(WorkerProblems *problems, WorkerProblem *ready);
