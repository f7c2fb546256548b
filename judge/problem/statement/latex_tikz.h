/* TikZ drawings, which TeX itself must draw. `setup` is the TeX that goes before the next one. */
#pragma once

#include "problem/statement/pictures.h"

/* `first_default` may be NULL. */
void latex_tikz_define(GString *setup, const char *name, int parameters, const char *first_default,
                       const char *body);

/*
 * If a drawing or one of TikZ's settings begins at `start`, moves `*cursor` past it and returns
 * true. For a drawing, the LaTeX that shows its picture is appended to `out`.
 */
bool latex_tikz_take(StatementFiles *files, GString *setup, const char *start, const char **cursor,
                     GString *out);
