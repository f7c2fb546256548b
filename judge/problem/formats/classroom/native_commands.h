/* Commands that build C or C++, and that run what was built. */
#pragma once

#include "problem/formats/classroom/command.h"

/* Appends the step to `recipe`, as a line of a GNUmakefile. Fails as a CommandReader does. */
bool native_commands_add_step(GString *recipe, const Bundle *repository, const ShellStep *step,
                              GError **error);

CommandReader native_commands_read;
