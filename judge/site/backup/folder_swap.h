/*
 * Replacing what a served folder holds, all or nothing. The folder itself stays, since it may be a
 * mount point or someone's working folder.
 *
 * The old entries move to `leaving` in MAINTENANCE_FOLDER. Then the new folder is renamed to
 * `arriving` beside it, which is the moment of decision, and its entries move out. So after a crash
 * the names alone tell whether to go on or to go back. The caller has begun maintenance.
 */
#pragma once

#include "base/error.h"

/* Sets `*replaced` to the folder that now has the old entries, or to NULL if there were none. */
bool folder_swap_run(const char *folder, const char *new_folder, char **replaced, GError **error);

bool folder_swap_is_unfinished(const char *folder);

/* Finishes or undoes a swap that was cut short, if there is one, and says so. */
bool folder_swap_recover(const char *folder, GError **error);
