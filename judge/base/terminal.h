/* The one writer of text for people. Whatever it is given is inert by the time it is written. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_NOTICE,
} TerminalStyle;

/* Styles show only on a terminal, and not if NO_COLOR is set. */
void terminal_print(FILE *stream, TerminalStyle style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* One line of text padded to `width` columns; on the left if that is negative. */
void terminal_cell(FILE *stream, TerminalStyle style, int width, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The columns that `text` takes in a cell. */
int terminal_width(const char *text);

/* Lines behind an indent. Past `max_lines`, the middle ones are left out. */
void terminal_block(FILE *stream, int indent, const char *text, unsigned max_lines);

/* Redraws a progress bar on standard error, if that is a terminal. Thread-safe. */
void terminal_progress(const char *label, double fraction);
void terminal_end_progress(void);

/* "judge: KIND: …" on standard error. */
void terminal_message(const char *kind, const char *format, ...) G_GNUC_PRINTF(2, 3);
