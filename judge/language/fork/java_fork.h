/* Fork servers for Java, which stop where the JVM first opens the main class. */
#pragma once

#include "language/program.h"

/* May return NULL. */
ForkPlan *java_fork_plan(const Program *program, const char *toolchain_id);

/*
 * Whether these sources could tell a JVM that has been warmed up from a fresh one. A warm-up uses
 * up some identity hash codes, so a HashSet of enums, for one, would then have another order. Those
 * that could tell any copy are included.
 */
bool java_fork_may_see_warm_up(const Bundle *sources);

/* Whether they use the slowest part that JudgeWarmUp.java starts, since a copy is charged for it.
 */
bool java_fork_gains_by_warm_up(const Bundle *sources);
