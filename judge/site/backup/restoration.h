/* Putting a backup into a new folder, or in place of all that a served folder has. */
#pragma once

#include "engine/engine.h"

typedef struct {
    char *made;     /* when the backup was */
    char *replaced; /* the folder that keeps what was there; NULL if nothing was */
} RestorationResult;

void restoration_result_clear(RestorationResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RestorationResult, restoration_result_clear)

/* A server of `folder` is paused only once the backup has been unpacked and checked. */
bool restoration_run(const Engine *engine, const char *path, const char *folder,
                     RestorationResult *result, GError **error);
