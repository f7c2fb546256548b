/* The LaTeX that statements are written in, as Markdown. */
#pragma once

#include "base/bundle.h"

/*
 * Maths stays TeX, between dollar signs. Of an unknown command or environment the text is kept.
 * `latex` must be UTF-8, `constants` may be NULL, and \input reads from `files`. Sets `*title` if
 * the text names the problem, and adds to `losses` (see losses.h). Never fails.
 */
char *latex_to_markdown(const char *latex, GHashTable *constants, const Bundle *files, char **title,
                        GArray *losses);
