#include "report/explain/excerpt.h"

#include "base/text.h"

#include <stdbool.h>

enum { MOST_LINES = 12, DATA_COLUMNS = 84, MESSAGE_COLUMNS = 2000, LEAST_REPEATS = 5 };

typedef struct {
    const char *start;
    size_t length;
} Piece;

/* Takes off `text` what comes before `separator`, and the separator. */
static Piece take(Piece *text, char separator)
{
    const char *end = memchr(text->start, separator, text->length);
    Piece piece = {text->start, end ? (size_t)(end - text->start) : text->length};
    size_t taken = piece.length + (end != NULL);
    *text = (Piece){text->start + taken, text->length - taken};
    return piece;
}

/* Takes off the repeats of `piece` too, if there are enough. Returns how many there are in all. */
static size_t take_repeats(Piece *text, Piece piece, char separator)
{
    size_t count = 1;
    Piece rest = *text;
    for (Piece ahead = rest; ahead.length > 0; rest = ahead, count++) {
        Piece next = take(&ahead, separator);
        if (next.length != piece.length || memcmp(next.start, piece.start, piece.length) != 0) {
            break;
        }
    }
    *text = count >= LEAST_REPEATS ? rest : *text;
    return count >= LEAST_REPEATS ? count : 1;
}

static void append_inert(GString *excerpt, Piece piece, size_t most)
{
    g_autofree char *text = text_inert(piece.start, (gssize)MIN(piece.length, most));
    g_string_append(excerpt, text);
    g_string_append(excerpt, piece.length > most ? "…" : "");
}

static void append_long_line(GString *excerpt, Piece line, size_t columns)
{
    size_t end = excerpt->len + columns;
    while (line.length > 0 && excerpt->len < end) {
        Piece word = take(&line, ' ');
        size_t count = take_repeats(&line, word, ' ');
        append_inert(excerpt, word, columns);
        if (count > 1) {
            g_string_append_printf(excerpt, " (×%zu)", count);
        }
        g_string_append(excerpt, line.length > 0 ? " " : "");
    }
    g_string_append(excerpt, line.length > 0 ? "…" : "");
}

static bool is_short(Piece text, size_t columns)
{
    for (int lines = 0; text.length > 0; lines++) {
        if (lines == MOST_LINES || take(&text, '\n').length > columns) {
            return false;
        }
    }
    return true;
}

static char *make(Piece text, size_t columns)
{
    size_t size = text.length;
    bool whole = is_short(text, columns);
    GString *excerpt = g_string_new(NULL);
    for (int lines = 0; lines < MOST_LINES && text.length > 0; lines++) {
        Piece line = take(&text, '\n');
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
    return make((Piece){data, size}, DATA_COLUMNS);
}

char *excerpt_of_message(const char *message)
{
    return make((Piece){message, strlen(message)}, MESSAGE_COLUMNS);
}
