/*
 * Text as editors save it. UTF-16, a byte-order mark and CRLF or CR line ends are not part of what
 * the person wrote, so they are taken out before a program sees a source, a test or an answer.
 */
#pragma once

#include "base/error.h"

/* Whether `content` holds nothing but white space. */
bool saved_text_is_blank(GBytes *content);

/*
 * `content` without a byte-order mark, in UTF-8 if the mark was UTF-16's, and with LF for each
 * CRLF. In a text that has no LF at all, each CR becomes one.
 */
GBytes *saved_text_clean(GBytes *content);

/* The same, but every CR ends a line, as it does for compilers. */
GBytes *saved_text_clean_source(GBytes *content);

/* Clean text that is valid UTF-8. Fails with JUDGE_ERROR_INPUT, naming `name` and the line. */
GBytes *saved_text_clean_utf8(const char *name, GBytes *content, GError **error);

/*
 * Opens a test's file as clean text: the file itself, unless it has a byte-order mark, its first
 * line ends in CRLF, or all its lines end in CR. PowerShell's `>` writes UTF-16. Any other file
 * with NUL bytes is left as it is. Returns -1 on failure.
 */
int saved_text_open(const char *path, GError **error);
