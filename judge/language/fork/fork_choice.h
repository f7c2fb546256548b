/* The fork servers (box/fork_plan.h) of the languages that have `forks`. Each may return NULL. */
#pragma once

#include "language/command.h"
#include "language/program.h"

/* For a run of the language's `compile`, which has been expanded to `command`. */
ForkPlan *fork_choice_for_compiler(const Placeholders *values, char *const *command,
                                   const char *toolchain_id);

/* Sets the `fork_plan` of a program that has all its files. */
void fork_choice_add_to_program(Program *program, const char *toolchain_id);
