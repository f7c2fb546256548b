/* What the server's main thread does while other threads serve and judge. */
#pragma once

#include "site/site.h"

/* From now on the first SIGINT or SIGTERM ends main_loop_run. A second one ends the process. */
void main_loop_catch_signals(void);

/* Waits for a signal, and then stops the site. */
void main_loop_run(Site *site);
