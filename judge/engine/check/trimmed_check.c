#include "engine/check/trimmed_check.h"

#include "base/text.h"

enum { SHOWN_CHARS = 200, BYTES_BEFORE_DIFFERENCE = 60 };

/* What JavaScript's trim() takes off. */
static bool is_space(gunichar character)
{
    return g_unichar_isspace(character) || character == '\v' || character == 0xFEFF;
}

static char *normalise(const char *data, size_t size)
{
    g_autofree char *valid = g_utf8_make_valid(data, (gssize)size);
    char *end = valid;
    for (const char *at = valid; *at; at++) {
        if (at[0] != '\r' || at[1] != '\n') {
            *end++ = *at;
        }
    }
    const char *start = valid;
    while (start < end && is_space(g_utf8_get_char(start))) {
        start = g_utf8_next_char(start);
    }
    while (start < end && is_space(g_utf8_get_char(g_utf8_prev_char(end)))) {
        end = g_utf8_prev_char(end);
    }
    return g_strndup(start, end - start);
}

static char *quote_line(const char *line, bool is_cut)
{
    if (!*line) {
        return g_strdup("the end of the output");
    }
    g_autofree char *quoted = text_quote(line, strcspn(line, "\n"), SHOWN_CHARS);
    return g_strconcat(is_cut ? "…" : "", quoted, NULL);
}

static char *describe_difference(const char *output, const char *expected)
{
    size_t same = 0;
    size_t line_start = 0;
    size_t line = 1;
    for (; output[same] == expected[same]; same++) {
        if (output[same] == '\n') {
            line++;
            line_start = same + 1;
        }
    }
    /* Where one ends with a line and the other goes on, the next line is the one to show. */
    bool output_goes_on = output[same] == '\n' && !expected[same];
    bool expected_goes_on = expected[same] == '\n' && !output[same];
    if (output_goes_on || expected_goes_on) {
        line++;
        line_start = same;
    }
    size_t start = line_start;
    while (same - start > BYTES_BEFORE_DIFFERENCE) {
        start = g_utf8_next_char(output + start) - output;
    }
    g_autofree char *wanted = quote_line(expected + start + expected_goes_on, start > line_start);
    g_autofree char *got = quote_line(output + start + output_goes_on, start > line_start);
    return g_strdup_printf("line %zu: expected %s, got %s", line, wanted, got);
}

static CompareResult search(const char *output, const char *regex, char **message)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *single_line = g_strconcat("(?-m)", regex, NULL);
    g_autoptr(Pattern) pattern = pattern_compile_timed(single_line, true, &error);
    g_autoptr(GBytes) text = g_bytes_new_static(output, strlen(output));
    bool found = false;
    if (!pattern || !pattern_search(pattern, text, &found, &error)) {
        *message = g_strdup(error->message);
        return COMPARE_FAILED;
    }
    if (found) {
        return COMPARE_SAME;
    }
    g_autofree char *shown = text_inert(regex, -1);
    g_autofree char *got = text_quote(output, strlen(output), SHOWN_CHARS);
    *message = g_strdup_printf("nothing in the output matches %s; got %s", shown, got);
    return COMPARE_DIFFERENT;
}

CompareResult trimmed_check(GBytes *printed, const TrimmedRule *rule, char **message)
{
    g_autofree char *output =
        normalise(g_bytes_get_data(printed, NULL) ?: "", g_bytes_get_size(printed));
    if (rule->matches) {
        return search(output, rule->matches, message);
    }
    const char *text = rule->equals ?: rule->includes;
    g_autofree char *expected = normalise(text, strlen(text));
    if (rule->equals ? strcmp(output, expected) == 0 : strstr(output, expected) != NULL) {
        return COMPARE_SAME;
    }
    if (rule->equals) {
        *message = describe_difference(output, expected);
        return COMPARE_DIFFERENT;
    }
    g_autofree char *wanted = text_quote(expected, strlen(expected), SHOWN_CHARS);
    g_autofree char *got = text_quote(output, strlen(output), SHOWN_CHARS);
    *message = g_strdup_printf("the output does not contain %s; got %s", wanted, got);
    return COMPARE_DIFFERENT;
}
