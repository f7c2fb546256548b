/* The few fork servers that one box keeps, and when it pays to start another. */
#pragma once

#include "box/fork_server.h"

typedef struct ForkServers ForkServers;

ForkServers *fork_servers_new(void);
void fork_servers_begin_exit(ForkServers *servers);
void fork_servers_free(ForkServers *servers);

/* The server for `run`, which may be new and still starting; or NULL. It may end another. */
ForkServer *fork_servers_choose(ForkServers *servers, const BoxConfig *box_config, WireSetup setup,
                                const BoxRun *run);

/* Ends one that has failed. A later run starts another, unless it `cannot_start`. */
void fork_servers_remove(ForkServers *servers, ForkServer *server);

/* Until the next such call, the runs whose plan has this `program_id` get no server. */
void fork_servers_avoid(ForkServers *servers, const char *program_id);
