#include "engine/check/layout.h"

#include "engine/check/white_space.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

enum { BUFFER_BYTES = 16 * 1024, TAB_COLUMNS = 8, END = -1 };

typedef struct {
    int fd;
    int read_errno;
    off_t offset;
    size_t at;
    size_t length;
    size_t line;   /* from 1 */
    size_t column; /* in characters, from 0 */
    char buffer[BUFFER_BYTES];
} LayoutReader;

/* The white space before a token. Spaces and tabs are those on the token's own line. */
typedef struct {
    size_t newlines;
    size_t spaces;
    size_t tabs;
    size_t line;
    size_t column;
    bool starts_line;
    bool precedes_text; /* a word or a number, and not a part of a drawing */
} LayoutGap;

/* The first of each kind of difference, since which kind counts is known only at the end. */
typedef struct {
    char *in_lines;
    char *in_columns;
    char *in_indentation; /* from that of the output's first line */
    bool answer_has_layout;
} LayoutDifferences;

static void reader_start(LayoutReader *reader, int fd)
{
    memset(reader, 0, offsetof(LayoutReader, buffer));
    reader->fd = fd;
    reader->line = 1;
}

static inline int peek(LayoutReader *reader)
{
    if (reader->at == reader->length) {
        ssize_t length =
            TEMP_FAILURE_RETRY(pread(reader->fd, reader->buffer, BUFFER_BYTES, reader->offset));
        if (length <= 0) {
            if (length < 0) {
                reader->read_errno = errno;
            }
            return END;
        }
        reader->offset += length;
        reader->length = length;
        reader->at = 0;
    }
    return (unsigned char)reader->buffer[reader->at];
}

/* Moves past the next token. Returns false if there is none. */
static inline bool read_gap(LayoutReader *reader, LayoutGap *gap)
{
    *gap = (LayoutGap){.starts_line = reader->offset == 0};
    int byte = peek(reader);
    for (; byte != END && is_white_space((char)byte); byte = peek(reader)) {
        if (byte == '\n') {
            *gap = (LayoutGap){.newlines = gap->newlines + 1, .starts_line = true};
            reader->line++;
            reader->column = 0;
        } else if (byte == '\t') {
            gap->tabs++;
            reader->column += TAB_COLUMNS - reader->column % TAB_COLUMNS;
        } else if (byte == ' ') {
            gap->spaces++;
            reader->column++;
        }
        reader->at++;
    }
    gap->line = reader->line;
    gap->column = reader->column;
    bool has_token = byte != END;
    gap->precedes_text = g_ascii_isalnum(byte) || byte == '-';
    for (; byte != END && !is_white_space((char)byte); byte = peek(reader)) {
        reader->column += (byte & 0xc0) != 0x80;
        reader->at++;
    }
    return has_token;
}

static bool is_layout(const LayoutGap *gap)
{
    return gap->tabs > 0 || gap->spaces > (gap->starts_line ? 0 : 1);
}

/* Numbers within a tolerance may differ in length, and so move all that follows them. */
static bool is_placed_alike(const LayoutGap *got, const LayoutGap *expected)
{
    return got->column == expected->column ||
           (got->spaces == expected->spaces && got->tabs == expected->tabs);
}

static char *describe_lines(const LayoutGap *got, const LayoutGap *expected, bool is_first)
{
    size_t line = got->line - got->newlines;
    if (!is_first && got->newlines == 0) {
        return g_strdup_printf("line %zu: it goes on where a new line should begin", line);
    }
    if (!is_first && expected->newlines == 0) {
        return g_strdup_printf("line %zu: it ends where it should go on", line);
    }
    if (got->newlines > expected->newlines) {
        return g_strdup_printf("line %zu: it is empty, and should not be",
                               line + expected->newlines);
    }
    return g_strdup_printf("line %zu: expected an empty line", got->line);
}

static char *describe_columns(const LayoutGap *got, const LayoutGap *expected)
{
    if (got->starts_line) {
        return g_strdup_printf("line %zu: it is indented by %zu, and should be by %zu", got->line,
                               got->column, expected->column);
    }
    return g_strdup_printf("line %zu: what starts in column %zu should start in column %zu",
                           got->line, got->column + 1, expected->column + 1);
}

static LayoutDifferences find_differences(LayoutReader *output, LayoutReader *answer)
{
    LayoutDifferences found = {0};
    LayoutGap got;
    LayoutGap expected;
    size_t margin = 0;
    for (bool is_first = true; read_gap(output, &got) && read_gap(answer, &expected);
         is_first = false) {
        if (got.newlines != expected.newlines) {
            found.in_lines = describe_lines(&got, &expected, is_first);
            break;
        }
        if (is_first && got.precedes_text) {
            margin = got.column;
        }
        found.answer_has_layout |= is_layout(&expected);
        if (!found.in_columns && !is_placed_alike(&got, &expected)) {
            found.in_columns = describe_columns(&got, &expected);
        }
        if (!found.in_indentation && got.starts_line && got.column != margin) {
            expected.column = margin;
            found.in_indentation = describe_columns(&got, &expected);
        }
    }
    return found;
}

CompareResult layout_compare(int output_fd, int answer_fd, char **message)
{
    LayoutReader output;
    LayoutReader answer;
    reader_start(&output, output_fd);
    reader_start(&answer, answer_fd);
    LayoutDifferences found = find_differences(&output, &answer);
    const char *difference = found.in_lines;
    if (!difference) {
        difference = found.answer_has_layout ? found.in_columns : found.in_indentation;
    }
    *message = g_strdup(difference);
    g_free(found.in_lines);
    g_free(found.in_columns);
    g_free(found.in_indentation);
    if (output.read_errno || answer.read_errno) {
        g_free(*message);
        *message = g_strdup_printf("cannot read the output or the answer: %s",
                                   g_strerror(output.read_errno ?: answer.read_errno));
        return COMPARE_FAILED;
    }
    return *message ? COMPARE_DIFFERENT : COMPARE_SAME;
}
