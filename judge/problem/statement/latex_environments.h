/* From \begin to \end: lists, tables, code, displayed maths and plain blocks. */
#pragma once

#include "problem/statement/latex_context.h"

/* `*cursor` is just after \begin, and is moved past the \end. Appends Markdown to `out`. */
void latex_environments_convert(LatexContext context, const char **cursor, GString *out);
