/* What the server's main thread does while other threads serve and judge. Call without the lock. */
#pragma once

#include "site/contest_state.h"

/* From now on the first SIGINT or SIGTERM ends main_loop_run. A second one ends the process. */
void main_loop_catch_signals(void);

/* Keeps the clock ticking until a signal, and then stops the contest. */
void main_loop_run(ContestState *state);
