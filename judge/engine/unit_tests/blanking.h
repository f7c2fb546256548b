/* Taking definitions out of a source, so that every other line keeps its number. */
#pragma once

#include "language/lexer/tokens.h"

/*
 * In `text`, a copy of the tokens' own, blanks those of `range`, the comments before them, and the
 * rest of their last line unless more code is on it.
 */
void blanking_remove(char *text, const Tokens *tokens, TokenRange range);

/* The same, but leaves `filler` there, or 0 if the line is too short for that. */
void blanking_replace(char *text, const Tokens *tokens, TokenRange range, const char *filler);

/* Blanks the tokens alone. */
void blanking_remove_tokens(char *text, const Tokens *tokens, TokenRange range);

bool blanking_has_removed(const char *text, const Tokens *tokens, size_t index);

/* Takes `text`, and leaves out what was blanked, so that not even its length shows. */
GBytes *blanking_finish(char *text);
