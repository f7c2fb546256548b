/*
 * A run that is a copy of a fork server. It is charged for the server's start, as a fresh process
 * is for its own. That is only an estimate, so where it could decide a verdict the run is in doubt.
 */
#pragma once

#include "box/fork_server.h"

typedef struct {
    ForkServer *server; /* borrowed; NULL for no run */
    char *program_id;   /* its plan's */
    Limits limits;      /* with the time limit that decides its verdict */
    guint64 free_start_us;
    char *const *out_of_memory;
    bool is_near_limit; /* or past one, once it has ended */
} ForkedRun;

void forked_run_clear(ForkedRun *forked);

/* Returns false, with `forked` still empty, if the run is to be a fresh one. */
bool forked_run_start(ForkedRun *forked, ForkServer *server, const BoxRun *run);

/* Sets `needs_fresh_run` in the result. Fails if the server is lost. */
bool forked_run_wait(ForkedRun *forked, BoxResult *result, GError **error);
