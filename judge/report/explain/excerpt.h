/* A test's file, or a program's output, at a size that a person can take in. */
#pragma once

#include <glib.h>

/*
 * Inert text of a dozen lines at most. A short file is given as it is. In a long one, repeats are
 * counted, as in "0 (×500)", and a last line gives its size. `content` may be NULL.
 */
char *excerpt_make(GBytes *content);

/* The same for sentences, whose lines are left whole unless they run to a page. */
char *excerpt_of_message(const char *message);
