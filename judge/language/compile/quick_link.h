/*
 * A small C program takes as long to link as to compile. So gcc is first asked to skip the steps
 * and the libraries that few programs need, which leaves the executable the same, byte for byte.
 *
 * Another linker would not. gold and lld put stdout just after the program's arrays, so writing one
 * element too many, which is usually harmless, becomes a crash. mold is slower for such a program.
 */
#pragma once

#include "language/compile/build_command.h"

bool quick_link_suits(const BuildCommand *build_command);

/* As build_command_run. If the linker has anything to say, the build is repeated in full. */
bool quick_link_build(const BuildCommand *build_command, Box *box, char **log, GError **error);
