/* The LaTeX that statements are written in, as Markdown. */
#pragma once

#include "problem/statement/pictures.h"

/*
 * Maths stays TeX, between dollar signs. Of an unknown command or environment the text is kept.
 * `latex` must be UTF-8, and `constants` may be NULL. Sets `*title` if the text names the problem.
 * Never fails.
 */
char *latex_to_markdown(const char *latex, GHashTable *constants, StatementFiles *files,
                        char **title);
