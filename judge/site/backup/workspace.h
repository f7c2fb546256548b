/* A private folder for work under way, inside a served folder and so on its disk. */
#pragma once

#include "base/error.h"

typedef struct {
    char *path;
    int lock;
} Workspace;

/* Makes MAINTENANCE_FOLDER if need be, and removes the workspaces that killed commands left. */
Workspace *workspace_new(const char *folder, GError **error);

/* Removes it, with all that it holds. */
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)
