/*
 * A user's regular expression, to be run on a stranger's text. It is PCRE2 itself and not GRegex,
 * which has no way to stop a match that takes too long. Threads may share a pattern.
 */
#pragma once

#include "base/error.h"

typedef struct Pattern Pattern;

enum { PATTERN_SECONDS = 2 };

/* Fails with JUDGE_ERROR_INPUT and the cause. */
Pattern *pattern_new(const char *text, bool case_sensitive, GError **error);
void pattern_free(Pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

const char *pattern_text(const Pattern *pattern);
bool pattern_is_case_sensitive(const Pattern *pattern);

/*
 * `text` without the matches in each of its lines, whose line ends can match too, and without the
 * lines that this empties. A match that would cut the front off a value such as 1:02:05 is left.
 * Fails with JUDGE_ERROR_SYSTEM if that takes more than PATTERN_SECONDS of CPU time.
 */
GBytes *pattern_remove(const Pattern *pattern, GBytes *text, GError **error);

/* Sets whether it matches anywhere in `text`. Fails in the same way. */
bool pattern_search(const Pattern *pattern, GBytes *text, bool *found, GError **error);
