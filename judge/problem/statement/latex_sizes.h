/* The sizes that LaTeX gives to pictures and boxes, as those of a page. */
#pragma once

#include <glib.h>

/* The share of the text's width that a length such as ".4\textwidth" is; 0 if it is none. */
double latex_sizes_share(const char *length, double line_share);

/*
 * The size for markdown_write_image that the options of \includegraphics give, or NULL.
 * `line_share` is the width of the box that it is in. An option that does more is a loss.
 */
char *latex_sizes_of_picture(const char *options, double line_share, GArray *losses);
