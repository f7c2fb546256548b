#include "engine/check/text_equality.h"

#include "base/file.h"
#include "base/pattern.h"

#include <errno.h>
#include <math.h>

#define NUMBER "\\A[ \\n]*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\n\\z"

/* A NUL counts too. */
static bool is_trimmed(char byte)
{
    return strchr(" \t\n\r\v", byte) != NULL;
}

/* A control character is spelt out, so a tab is no space even to the near comparison. */
static void append_line(GString *text, const char *line, size_t length, bool is_near)
{
    for (size_t index = 0; index < length; index++) {
        char byte = line[index];
        if (byte == '\t' || byte == '\r') {
            g_string_append(text, byte == '\t' ? "\\t" : "\\r");
        } else if ((guchar)byte < ' ') {
            g_string_append_printf(text, "\\x%02x", byte);
        } else if (!is_near) {
            g_string_append_c(text, byte);
        } else if (byte != ' ' || index == 0 || line[index - 1] != ' ') {
            g_string_append_c(text, g_ascii_tolower(byte));
        }
    }
    g_string_append_c(text, '\n');
}

static char *read_clean(int fd, bool is_near, GError **error)
{
    g_autoptr(GBytes) content = file_read_fd(fd, "an output or an answer", G_MAXSSIZE, error);
    if (!content) {
        return NULL;
    }
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    while (size > 0 && is_trimmed(data[size - 1])) {
        size--;
    }
    GString *text = g_string_new(NULL);
    for (size_t start = 0; start < size;) {
        const char *line_end = memchr(data + start, '\n', size - start) ?: data + size;
        size_t length = line_end - (data + start);
        while (length > 0 && is_trimmed(data[start + length - 1])) {
            length--;
        }
        if (length > 0 || !is_near) {
            append_line(text, data + start, length, is_near);
        }
        start = line_end - data + 1;
    }
    return g_string_free(text, FALSE);
}

static bool read_integer(const char *text, gint64 *value)
{
    errno = 0;
    *value = g_ascii_strtoll(text, NULL, 10);
    return errno == 0;
}

/*
 * CodeRunner compares with PHP's ==, to which two texts that are each one number are equal if their
 * values are. An integer beyond 64 bits, or an infinite value, is not compared so with its like.
 */
static bool are_same_number(const char *one, const char *other)
{
    if (!pattern_matches(NUMBER, 0, one) || !pattern_matches(NUMBER, 0, other)) {
        return false;
    }
    if (!strpbrk(one, ".eE") && !strpbrk(other, ".eE")) {
        gint64 first = 0;
        gint64 second = 0;
        return read_integer(one, &first) && read_integer(other, &second) && first == second;
    }
    double value = g_ascii_strtod(one, NULL);
    return isfinite(value) && value == g_ascii_strtod(other, NULL);
}

static int seal_text(const char *text, GError **error)
{
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
    return file_sealed(content, error);
}

CompareResult text_equality_compare(int output_fd, int answer_fd, const CompareOptions *options,
                                    char **message)
{
    bool is_near = options->equality == EQUALITY_NEAR;
    g_autoptr(GError) error = NULL;
    g_autofree char *output = read_clean(output_fd, is_near, &error);
    g_autofree char *answer = output ? read_clean(answer_fd, is_near, &error) : NULL;
    *message = NULL;
    if (answer && (strcmp(output, answer) == 0 || are_same_number(output, answer))) {
        return COMPARE_SAME;
    }
    auto_fd clean_output = answer ? seal_text(output, &error) : -1;
    auto_fd clean_answer = clean_output >= 0 ? seal_text(answer, &error) : -1;
    if (clean_answer < 0) {
        *message = g_strdup(error->message);
        return COMPARE_FAILED;
    }
    /* That only words the difference. */
    if (compare_files(clean_output, clean_answer, options, message) == COMPARE_FAILED) {
        return COMPARE_FAILED;
    }
    *message = *message ?: g_strdup("the output is not the expected one");
    return COMPARE_DIFFERENT;
}
