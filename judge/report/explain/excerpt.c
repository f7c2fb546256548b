#include "report/explain/excerpt.h"

#include "base/text.h"

#include <stdbool.h>

enum { MOST_LINES = 12, DATA_COLUMNS = 84, MESSAGE_COLUMNS = 2000, LEAST_REPEATS = 5 };

typedef struct {
    const char *start;
    size_t length;
} ExcerptSlice;

/* Takes off `text` what comes before `separator`, and the separator. */
static ExcerptSlice take(ExcerptSlice *text, char separator)
{
    const char *end = memchr(text->start, separator, text->length);
    ExcerptSlice slice = {text->start, end ? (size_t)(end - text->start) : text->length};
    size_t taken = slice.length + (end != NULL);
    *text = (ExcerptSlice){text->start + taken, text->length - taken};
    return slice;
}

/* Takes off the repeats of `slice` too, if there are enough. Returns how many there are in all. */
static size_t take_repeats(ExcerptSlice *text, ExcerptSlice slice, char separator)
{
    size_t count = 1;
    ExcerptSlice rest = *text;
    for (ExcerptSlice ahead = rest; ahead.length > 0; rest = ahead, count++) {
        ExcerptSlice next = take(&ahead, separator);
        if (next.length != slice.length || memcmp(next.start, slice.start, slice.length) != 0) {
            break;
        }
    }
    if (count < LEAST_REPEATS) {
        return 1;
    }
    *text = rest;
    return count;
}

static void append_inert(GString *excerpt, ExcerptSlice slice, size_t most)
{
    g_autofree char *text = text_inert(slice.start, (gssize)MIN(slice.length, most));
    g_string_append(excerpt, text);
    g_string_append(excerpt, slice.length > most ? "…" : "");
}

static void append_long_line(GString *excerpt, ExcerptSlice line, size_t columns)
{
    size_t end = excerpt->len + columns;
    while (line.length > 0 && excerpt->len < end) {
        ExcerptSlice word = take(&line, ' ');
        size_t count = take_repeats(&line, word, ' ');
        append_inert(excerpt, word, columns);
        if (count > 1) {
            g_string_append_printf(excerpt, " (×%zu)", count);
        }
        g_string_append(excerpt, line.length > 0 ? " " : "");
    }
    g_string_append(excerpt, line.length > 0 ? "…" : "");
}

static bool is_short(ExcerptSlice text, size_t columns)
{
    for (int lines = 0; text.length > 0; lines++) {
        if (lines == MOST_LINES || take(&text, '\n').length > columns) {
            return false;
        }
    }
    return true;
}

static char *make(ExcerptSlice text, size_t columns)
{
    size_t size = text.length;
    bool whole = is_short(text, columns);
    GString *excerpt = g_string_new(NULL);
    for (int lines = 0; lines < MOST_LINES && text.length > 0; lines++) {
        ExcerptSlice line = take(&text, '\n');
        size_t count = whole ? 1 : take_repeats(&text, line, '\n');
        g_string_append(excerpt, lines > 0 ? "\n" : "");
        if (line.length > columns) {
            append_long_line(excerpt, line, columns);
        } else {
            append_inert(excerpt, line, columns);
        }
        if (count > 1) {
            g_string_append_printf(excerpt, "  (%zu such lines)", count);
        }
    }
    if (!whole) {
        g_autofree char *total = g_format_size(size);
        g_string_append_printf(excerpt, "\n%s(%s in all)", text.length > 0 ? "… " : "", total);
    }
    return g_string_free(excerpt, FALSE);
}

char *excerpt_make(GBytes *content)
{
    size_t size = 0;
    const char *data = content ? g_bytes_get_data(content, &size) : NULL;
    return make((ExcerptSlice){data, size}, DATA_COLUMNS);
}

char *excerpt_of_message(const char *message)
{
    return make((ExcerptSlice){message, strlen(message)}, MESSAGE_COLUMNS);
}
