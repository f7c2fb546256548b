/* KaTeX, which sets a page's maths in the browser. */
#pragma once

#include <glib.h>

const char *katex_script(void);

/* Adds to `losses` each command and environment in `tex` that KaTeX lacks. */
void katex_check(const char *tex, GArray *losses);
