/* The steps that may come before an entry's own command. */
#pragma once

#include "problem/formats/classroom/shell_line.h"

/* Whether it installs, or builds Java, and so is work that the judge does in its own way. */
bool setup_steps_is_ours(const ShellStep *step);

/* Whether it calls make, or a compiler of C or C++. */
bool setup_steps_builds_native(const ShellStep *step);

/* Whether each step of the line is of the first kind. */
bool setup_steps_only_install(const char *line);
