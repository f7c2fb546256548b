/* What one printed line looks like, for telling a prompt from a result. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *text;  /* valid UTF-8 in lower case, without control sequences or white space around it */
    GStrv words; /* its runs of letters */
    bool is_finished; /* by a newline */
} LineShape;

/* `bytes` include the newline, if there is one. A line too long for a prompt is only "#". */
LineShape line_shape_read(const char *bytes, size_t length);
void line_shape_clear(LineShape *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LineShape, line_shape_clear)

/* Of LineShape: the first lines of `text`, at most `max_lines`. */
GArray *line_shape_read_all(GBytes *text, size_t max_lines);

/* "First number:", "How many?", "> ". */
bool line_shape_has_prompt_sign(const LineShape *line);

/* "Enter a number", "Digite a nota". */
bool line_shape_is_request(const LineShape *line);

/* "2) ", "[2/5] ", with no newline. */
bool line_shape_is_counter(const LineShape *line);

/* "Press Enter to exit". */
bool line_shape_asks_for_key(const LineShape *line);

/* "Press Enter to continue". */
bool line_shape_asks_to_go_on(const LineShape *line);

/* Where such a request starts in a line as it was printed; 0 if that cannot be told. */
size_t line_shape_find_press(const char *bytes, size_t length);

/* "Too low, try again: ". */
bool line_shape_opens_with_statement(const LineShape *line);

/* "Rows: 3 in all", "The mean is 9.33". */
bool line_shape_shows_value(const LineShape *line);

/* "--- Deposit ---". */
bool line_shape_is_heading(const LineShape *line);

/* "1. Add", "[q] Quit". */
bool line_shape_is_menu_option(const LineShape *line);

/* "=====", "*** Menu ***". */
bool line_shape_is_menu_frame(const LineShape *line);
