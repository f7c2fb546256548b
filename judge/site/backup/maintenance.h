/*
 * How a restore or an import gets a served folder to itself, with a server running or not.
 *
 * The command locks MAINTENANCE_FOLDER exclusively. A server looks at that lock four times a
 * second, closes its site, and starts anew, which waits for the lock. So if the command dies, the
 * server simply goes on. A lock is a descriptor, and closing it lets go.
 */
#pragma once

#include "base/error.h"

/* Fails unless this user owns the folder's store, since the server must own what is written. */
bool maintenance_check_user(const char *folder, GError **error);

/* Waits until no server has the site open. There must be a Workspace. Returns the lock, or -1. */
int maintenance_begin(const char *folder, GError **error);

bool maintenance_has_begun(const char *folder);

/*
 * Waits for maintenance to end, and sets a `*lock` that holds off the next. That is -1 if the
 * folder has never had a Workspace.
 */
bool maintenance_hold_off(const char *folder, int *lock, GError **error);
