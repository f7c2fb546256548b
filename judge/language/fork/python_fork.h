/* Fork servers for Python, which stop where the interpreter first opens a source. */
#pragma once

#include "language/program.h"

/* May return NULL. */
ForkPlan *python_fork_plan(const Program *program, const char *toolchain_id);

/*
 * Has the program's server run warm_up.py, unless the program could tell. That imports the
 * `harness_modules`, which have spaces between them, and what the files of `sources` begin with.
 */
void python_fork_warm_up(Program *program, const char *harness_modules, const Bundle *sources);
