/* What the server's main thread does while other threads serve and judge. */
#pragma once

#include "site/site.h"

/* From now on the first SIGINT or SIGTERM ends main_loop_run. A second one ends the process. */
void main_loop_catch_signals(void);

typedef enum { MAIN_LOOP_STOPPED, MAIN_LOOP_PAUSED } MainLoopEnd;

/* Waits for a signal or for maintenance, and then stops the site. */
MainLoopEnd main_loop_run(Site *site);

/* From now on a signal ends the process. Returns whether one has come since main_loop_run. */
bool main_loop_release_signals(void);
