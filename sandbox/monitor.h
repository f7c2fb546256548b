/* One run from start to end: holds the program to its limits, then ends and reaps all of it. */
#pragma once

#include "box_state.h"
#include "launch.h"
#include "log.h"

/*
 * Streams of `launch` that are -1 are filled in: input with /dev/null, the others with the log.
 * Any message from the judge, or its going away, cancels the run and is left unread.
 */
void monitor_run(const BoxState *box, Launch *launch, char **harmless, RunReport *report, Log *log);
