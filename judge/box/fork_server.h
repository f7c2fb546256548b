/* One fork server (fork_plan.h), in a judge-box process of its own. */
#pragma once

#include "box/box_process.h"
#include "box/box_run.h"

/* A runtime looks at its streams as it starts, so a server gets empty ones of the same kinds. */
typedef struct {
    int fd;       /* the server's, or -1 */
    int other_fd; /* the other end of a pipe or a terminal, or -1 */
} StandInStream;

typedef struct {
    char *key;
    BoxProcess *process;
    StandInStream input; /* both are closed once it has started */
    StandInStream output;
    bool has_started;
    bool has_made_copy;
    bool cannot_start;     /* it has failed, and another would too */
    RunReport start;       /* what starting took */
    guint64 base_priority; /* against eviction, for fork_servers.c */
} ForkServer;

/* All that must agree for two runs to share a server. NULL if the run cannot be a copy. */
char *fork_server_key(WireSetup setup, const BoxRun *run);

/* Begins to start one for runs like `run`. Returns NULL if the machine fails. */
ForkServer *fork_server_new(const BoxConfig *box_config, WireSetup setup, const BoxRun *run,
                            const char *key);

/* Returns `has_started`. */
bool fork_server_await_start(ForkServer *server);

void fork_server_free(ForkServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ForkServer, fork_server_free)
