/*
 * After a pause for maintenance the server executes itself again, so that nothing in memory
 * outlasts the store that it came from. Only the listening socket is kept, where clients wait.
 */
#pragma once

#include "cli/invocation.h"

/* Returns only on failure. */
void serve_restart(const Invocation *invocation, int socket, GError **error);

/* The socket that was kept, or -1 at an ordinary start. Before any thread is started. */
int serve_restart_take_socket(void);
