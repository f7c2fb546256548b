/*
 * Showing and ordering text that others wrote. Returned strings are valid UTF-8 whatever went in,
 * and the caller frees them with g_free. No call fails.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

/*
 * A double-quoted one-line excerpt of untrusted bytes: at most `max_chars` characters, then "…".
 * Control bytes, NUL and invalid UTF-8 are shown as escapes (\n, \t, \x00, \xff), and so are the
 * quote and the backslash. Invisible and look-alike characters (no-break space, zero-width, BOM,
 * bidi controls, curly quotes, long dashes, minus) are shown as <U+00A0>. An escape counts as one
 * character. Ordinary letters such as é or 漢 stay.
 */
char *text_quote(const void *bytes, size_t length, size_t max_chars);

/*
 * Multi-line untrusted bytes (a compiler log, stderr, a file name) as text that is inert in a
 * terminal. Keeps \n, \t and printable UTF-8, curly quotes too; drops the \r of CRLF; shows other
 * C0 and C1 controls, DEL, NUL, bidi controls and invalid bytes as escapes. A `length` of -1 means
 * NUL-terminated. Idempotent.
 */
char *text_inert(const void *bytes, gssize length);

/*
 * The one of `candidates` (NULL-terminated) that `word` is most likely a typo of, ignoring case,
 * or NULL if none is near. The result is borrowed from the list.
 */
const char *text_nearest(const char *word, const char *const *candidates);

/* `text` as one word of a command that is shown for copying. */
char *text_shell_word(const char *text);

/* In place, and in one pass: g_string_replace moves the rest of the text for each match. */
void text_replace_all(GString *text, const char *old, const char *replacement);

/* Whether it is one or more ASCII digits, and nothing else. */
bool text_is_digits(const char *text);

/* Orders names as people count: "2" before "10". A total order, independent of locale. */
int text_compare_natural(const char *a, const char *b);

/* The string keys of `table` in byte order, borrowed. The caller frees the list. */
GList *text_sorted_keys(GHashTable *table);
