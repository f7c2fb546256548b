/* Which of a program's sources runs first. docs/languages.md gives the rules. */
#pragma once

#include "base/bundle.h"
#include "language/table.h"

/*
 * The name of one of `sources`, borrowed, or NULL if it is not clear which. `included` is those of
 * them that are the problem's, or NULL.
 */
const char *entry_choose(const Language *language, const Bundle *sources, const Bundle *included);
