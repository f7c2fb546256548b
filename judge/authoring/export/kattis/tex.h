/* The one writer of TeX: a Markdown statement as the body that a legacy package wants. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* TeX that prints `text` as it is. */
char *tex_from_text(const char *text);

/*
 * Maths between dollar signs is TeX already, and passes unchanged. Sets `*lossy` if something was
 * left out: raw HTML, an unusual entity, or an image that TeX cannot include.
 */
char *tex_from_markdown(const char *markdown, bool *lossy);
