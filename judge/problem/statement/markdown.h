/* Markdown that others wrote, as HTML that is safe to put in a page. */
#pragma once

#include "base/bundle.h"

/*
 * Raw HTML is shown as text, and maths becomes <x-equation>. A link or an image is kept if it is
 * http, https or mailto, or names one of `files`, which is then put in `used`. An image's
 * extension may be left off, as in LaTeX. `markdown` must be UTF-8. One that would make a vast page
 * is shown as it is written. Each image that is not shown is added to `losses` (see losses.h).
 */
char *markdown_to_html(const char *markdown, const Bundle *files, Bundle *used, GArray *losses);

/* Whether browsers show a file of this name as an image. */
bool markdown_is_image(const char *name);
