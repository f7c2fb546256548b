/* The `namespaces` isolation. */
#pragma once

#include "box_state.h"
#include "identity.h"

/*
 * Returns as PID 1 of new user, mount, PID, network, IPC and UTS namespaces, on a read-only root,
 * with the box's folder and areas made. The calling process stays outside and only waits.
 */
void namespaces_enter(BoxState *box, Identity identity);
