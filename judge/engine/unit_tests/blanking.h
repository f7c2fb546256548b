/* Taking definitions out of a source, so that every other line keeps its number. */
#pragma once

#include "language/lexer/tokens.h"

/*
 * In `text`, a copy of the tokens' own, blanks those of `range`, the comments before them, and the
 * rest of their last line unless more code is on it.
 */
void blanking_remove(char *text, const Tokens *tokens, TokenRange range);

/* Takes `text`, and leaves out what was blanked, so that not even its length shows. */
GBytes *blanking_finish(char *text);
