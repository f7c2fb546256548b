/* Writing Markdown that md4c reads back as it was meant. Each call appends to `out`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/*
 * Two things that Markdown lacks, and markdown.h reads: a line break that may stand in a table's
 * cell, and a mark before an image's size that sets its paragraph beside the text.
 */
#define MARKDOWN_LINE_BREAK "\u2028"
#define MARKDOWN_ILLUSTRATION "illustration "

/* `text` is shown as it is. */
void markdown_write_text(GString *out, const char *text);
void markdown_write_code(GString *out, const char *text);
void markdown_write_code_block(GString *out, const char *text);
void markdown_write_maths(GString *out, const char *tex, bool is_display, bool in_table);

/* A superscript or a subscript, whose `mark` is '^' or '_': as maths, or as in "10^9". */
void markdown_write_raised(GString *out, char mark, const char *text, bool in_table);
void markdown_write_raised_as_text(GString *out, char mark, const char *text);

/* Keeps a numbered list apart from one that may come next. */
void markdown_write_list_end(GString *out);

/* `inner` is Markdown, and `mark` is "*", "**" or "~~". `next` is the character that will follow.
 */
void markdown_write_emphasis(GString *out, const char *mark, const char *inner, char next);

void markdown_write_link(GString *out, const char *inner, const char *address);

/* `size` is NULL, or such as "width:40%", "height:3cm" or "zoom:0.5". It becomes the title. */
void markdown_write_image(GString *out, const char *inner, const char *address, const char *size);

/* `rows` is of GPtrArray, of each cell's Markdown. The first is the head, which it must have. */
void markdown_write_table(GString *out, const GPtrArray *rows);

/* Sets `inner` apart, with `first` before its first line and `rest` before each of the others. */
void markdown_write_block(GString *out, const char *first, const char *rest, const char *inner);

/* `mark` is such as "##". */
void markdown_write_heading(GString *out, const char *mark, const char *inner);

void markdown_write_paragraph_end(GString *out);
