/* TeX's conditions whose truth the text itself decides: \iftrue, \iffalse and those of \newif. */
#pragma once

#include <glib.h>

/* From the name of a condition, such as "ifhint", to "true" or "false". */
GHashTable *latex_conditions_new(void);

/*
 * After the command `name`. If that makes, sets or asks a condition, returns what stands in its
 * place, which for a question is the branch that holds. Otherwise NULL.
 */
char *latex_conditions_take(GHashTable *conditions, const char *name, const char **cursor);
