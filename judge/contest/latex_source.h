/*
 * Taking LaTeX apart. Each `take` moves `*cursor` past what it returns, and whatever is never
 * closed runs to the end of the text.
 */
#pragma once

#include "base/bundle.h"

/* `latex` without comments, and with its macros, \constant and \input expanded, within a bound. */
char *latex_expand(const char *latex, GHashTable *constants, const Bundle *files);

/* At a backslash: the command's name, without a star. */
char *latex_take_command(const char **cursor);

/* What is in the next braces, or else the next command or character. */
char *latex_take_argument(const char **cursor);

/* What is in the square brackets that come next; NULL if none do. */
char *latex_take_option(const char **cursor);

/* All before `end`, where that is outside braces and environments. */
char *latex_take_until(const char **cursor, const char *end);

/* All before `end`, taken literally. */
char *latex_take_verbatim(const char **cursor, const char *end);

/* After \verb: the text between its two marks. */
char *latex_take_verb(const char **cursor);

bool latex_is_verbatim(const char *environment);
