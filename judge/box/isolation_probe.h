/* Finding out which isolation works here, by building a box and running a program in it. */
#pragma once

#include "box/box.h"

enum { ISOLATION_AUTO = -1 };

/*
 * Sets the isolation of `box_config` and tries it in `box`, which was made with it and stays up.
 * Fails with JUDGE_ERROR_SYSTEM and the cause.
 */
bool isolation_probe_try(BoxConfig *box_config, Box *box, Isolation isolation, GError **error);

/*
 * The same for the isolation `wanted`, or for ISOLATION_AUTO the strongest that works. That is
 * never `seccomp`. The error says how to mend each kind that was tried.
 */
bool isolation_probe_choose(BoxConfig *box_config, Box *box, int wanted, GError **error);

/* Puts that choice off until a box first starts with `box_config`. That box gets any error. */
void isolation_probe_later(BoxConfig *box_config, int wanted);

/* What to do so that `isolation` works on this machine. */
const char *isolation_probe_remedy(Isolation isolation);
