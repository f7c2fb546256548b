/* Writing Markdown that md4c reads back as it was meant. Each call appends to `out`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `text` is shown as it is. */
void markdown_write_text(GString *out, const char *text);
void markdown_write_code(GString *out, const char *text);
void markdown_write_code_block(GString *out, const char *text);
void markdown_write_maths(GString *out, const char *tex, bool is_display, bool in_table);

/* `inner` is Markdown, and `mark` is "*" or "**". `next` is the character that will follow. */
void markdown_write_emphasis(GString *out, const char *mark, const char *inner, char next);

/* With a NULL `inner`, an image. */
void markdown_write_link(GString *out, const char *inner, const char *address);

/* Sets `inner` apart, with `first` before its first line and `rest` before each of the others. */
void markdown_write_block(GString *out, const char *first, const char *rest, const char *inner);

/* `mark` is such as "##". */
void markdown_write_heading(GString *out, const char *mark, const char *inner);

void markdown_write_paragraph_end(GString *out);
