/* Precompiling a framework's header, which takes most of the time of compiling a test in C++. */
#pragma once

#include "language/compile/build_command.h"

/*
 * The path in the cache of `header` in its precompiled form, for the language and flags of `usual`.
 * NULL if it is not there, and is not yet worth building. `files` are all that the header may read,
 * and `digest` changes whenever the compiler or the framework does.
 */
char *first_header_obtain(const BuildCommand *usual, const char *header, const Bundle *files,
                          const char *digest, Box *box, guint64 *inode);
