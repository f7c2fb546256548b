/*
 * A little Markdown can stand for a vast page: each use of a link repeats its address, and each
 * short row of a table is padded to the table's width. md4c sets no bound on either.
 */
#pragma once

#include <stdbool.h>

/* Whether `markdown`, read with md4c's `flags`, comes to no more than some tens of MiB. */
bool markdown_size_is_modest(const char *markdown, unsigned flags);
