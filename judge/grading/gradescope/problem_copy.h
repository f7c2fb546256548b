/*
 * A copy of a problem that works with the original gone. What the problem names outside its folder
 * is copied too, and keeps its place relative to the folder. Links become files.
 */
#pragma once

#include "problem/problem.h"

/*
 * Copies a prepared problem to somewhere under `target`, a new folder, and returns the path of the
 * copy's own folder. A time limit that was derived is stored in it. The file `skipped` is left out.
 */
char *problem_copy_make(const Problem *problem, const char *target, const char *skipped,
                        GError **error);
