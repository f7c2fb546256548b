/* A fork server for javac: a JVM that has already compiled a sample, and so has loaded it all. */
#pragma once

#include "box/fork_plan.h"

/* `command` is javac's own, expanded. Returns NULL if only that program would understand it. */
ForkPlan *javac_fork_plan(char *const *command, const char *toolchain_id);
