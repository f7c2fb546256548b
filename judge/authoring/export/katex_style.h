/* KaTeX's style sheet with its fonts in it, for a page that must stand alone. */
#pragma once

char *katex_style_make(void);
