/*
 * Taking LaTeX apart. Each call with a `cursor` moves it past what it returns. Whatever is never
 * closed runs to the end of the text.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* At a backslash: the command's name, without a star. */
char *latex_scan_command(const char **cursor);

/* What is in the next braces, or else the next command or character. */
char *latex_scan_argument(const char **cursor);

/* What is in the square brackets that come next; NULL if none do. */
char *latex_scan_option(const char **cursor);

/* All before `end`, where that is outside braces and environments. */
char *latex_scan_until(const char **cursor, const char *end);

/* All before `end`, taken literally. */
char *latex_scan_verbatim(const char **cursor, const char *end);

/* After \verb: the text between its two marks. */
char *latex_scan_verb(const char **cursor);

/* Passes over `count` arguments, each with its option. */
void latex_scan_past_arguments(const char **cursor, int count);

/* Past the name of the command that begins at `backslash`. */
const char *latex_scan_command_end(const char *backslash);

/* Past the \verb or verbatim environment that begins at `text`; NULL if none does. */
const char *latex_scan_verbatim_end(const char *text);

/* The other way: LaTeX that reads as `text`. */
char *latex_scan_escape(const char *text);
