#include "engine/check/result_difference.h"

#include "base/file.h"
#include "problem/description/kinds/calls.h"
#include "problem/description/value_picture.h"

enum { MOST_FILE_BYTES = 1024 * 1024, MOST_SHOWN_BYTES = 80 };

static bool is_short(const char *text)
{
    return text && strlen(text) <= MOST_SHOWN_BYTES;
}

static char *describe_result(const ValueType *type, GBytes *output, GBytes *answer)
{
    g_autofree char *got = value_picture_of_result(type, output, false);
    g_autofree char *expected = value_picture_of_result(type, answer, false);
    if (!is_short(got) || !is_short(expected) || strcmp(got, expected) == 0) {
        return NULL;
    }
    return g_strdup_printf("expected %s, got %s", expected, got);
}

/* Moves `*offset` past the line. */
static GBytes *take_line(GBytes *text, size_t *offset)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size) ?: "";
    const char *start = data + *offset;
    const char *end = memchr(start, '\n', size - *offset) ?: data + size;
    *offset = MIN((size_t)(end - data) + 1, size);
    return g_bytes_new_static(start, end - start);
}

static char *describe_calls(const Values *values, GBytes *output, GBytes *answer)
{
    const InputValue *calls = &values->at[values->count - 1];
    size_t output_offset = 0;
    size_t answer_offset = 0;
    for (size_t index = 0; index < calls->columns; index++) {
        g_autoptr(GBytes) got = take_line(output, &output_offset);
        g_autoptr(GBytes) expected = take_line(answer, &answer_offset);
        if (g_bytes_equal(got, expected)) {
            continue;
        }
        const InputValue *call = &calls->items[index];
        const Description *method = description_member(values->description, call->member);
        if (method->output->kind == TYPE_VOID) {
            return NULL;
        }
        g_autofree char *difference = describe_result(method->output, got, expected);
        g_autoptr(GString) shown = g_string_new(NULL);
        calls_show_one(method->function, method->parameters, call->arguments, shown);
        if (!difference || !is_short(shown->str)) {
            return NULL;
        }
        return g_strdup_printf("call %zu, %s: %s", index + 1, shown->str, difference);
    }
    return NULL;
}

char *result_difference_describe(const Description *description, int input_fd, int output_fd,
                                 int answer_fd)
{
    /* Doubles may differ and be right. */
    if (!description || !description->function || description_is_basic(description) ||
        description_returns(description, TYPE_DOUBLE)) {
        return NULL;
    }
    g_autoptr(GBytes) output = file_read_fd(output_fd, "", MOST_FILE_BYTES, NULL);
    g_autoptr(GBytes) answer = file_read_fd(answer_fd, "", MOST_FILE_BYTES, NULL);
    if (!output || !answer) {
        return NULL;
    }
    if (!description->members) {
        return describe_result(description_result(description), output, answer);
    }
    g_autoptr(GBytes) input = file_read_fd(input_fd, "", MOST_FILE_BYTES, NULL);
    g_autoptr(Values) values = input ? values_parse(description, input, NULL) : NULL;
    return values ? describe_calls(values, output, answer) : NULL;
}
