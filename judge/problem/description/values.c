#include "problem/description/values.h"

#include "base/file.h"
#include "problem/description/kinds/calls.h"
#include "problem/description/links.h"

enum { MAX_INPUT_BYTES = 1024 * 1024 * 1024 };

Values *values_new(const Description *description)
{
    size_t count = description->parameters->len;
    Values *values = g_rc_box_new(Values);
    *values = (Values){description, count, g_new0(InputValue, count)};
    return values;
}

const Parameter *values_parameter(const Values *values, size_t index)
{
    return description_parameter(values->description, index);
}

Values *values_copy(const Values *values)
{
    Values *copy = values_new(values->description);
    for (size_t index = 0; index < values->count; index++) {
        const Parameter *parameter = values_parameter(values, index);
        copy->at[index] = operations_of(parameter)->copy(parameter, &values->at[index]);
    }
    return copy;
}

Values *values_ref(Values *values)
{
    return g_rc_box_acquire(values);
}

static void clear_values(void *data)
{
    Values *values = data;
    for (size_t index = 0; index < values->count; index++) {
        operations_clear(values_parameter(values, index), &values->at[index]);
    }
    g_free(values->at);
}

void values_unref(Values *values)
{
    g_rc_box_release_full(values, clear_values);
}

Values *values_parse(const Description *description, GBytes *input, GError **error)
{
    TokenReader reader = token_reader_start(input);
    g_autoptr(Values) values = values_new(description);
    for (size_t index = 0; index < values->count; index++) {
        Parameter parameter = links_resolve(description, index, values->at);
        if (!operations_of(&parameter)->read(&parameter, &reader, &values->at[index], error)) {
            return NULL;
        }
    }
    return token_reader_finish(&reader, error) ? g_steal_pointer(&values) : NULL;
}

bool values_check_file(const Description *description, int fd, GError **error)
{
    g_autoptr(GBytes) input = file_read_fd(fd, "the input", MAX_INPUT_BYTES, error);
    if (!input) {
        return false;
    }
    g_autoptr(Values) values = values_parse(description, input, error);
    if (!values) {
        g_prefix_error(error, "it does not fit the input in judge.yaml: ");
        return false;
    }
    return true;
}

bool values_are_valid(const Values *values)
{
    for (size_t index = 0; index < values->count; index++) {
        Parameter parameter = links_resolve(values->description, index, values->at);
        if (!operations_of(&parameter)->is_valid(&parameter, &values->at[index])) {
            return false;
        }
    }
    return true;
}

static bool is_scalar(const Values *values, size_t index)
{
    return index < values->count && !values_parameter(values, index)->type->element;
}

GBytes *values_print(const Values *values)
{
    GString *text = g_string_new(NULL);
    for (size_t index = 0; index < values->count; index++) {
        const Parameter *parameter = values_parameter(values, index);
        operations_of(parameter)->print(parameter, &values->at[index], text);
        /* Scalars in a row share a line, as statements usually have them. */
        bool shares_line = is_scalar(values, index) && is_scalar(values, index + 1);
        g_string_append_c(text, shares_line ? ' ' : '\n');
    }
    return g_string_free_to_bytes(text);
}

char *values_show(const Values *values)
{
    GString *text = g_string_new(NULL);
    if (values->description->members) {
        const Description *constructor = description_member(values->description, 0);
        const Parameter *calls = values_parameter(values, values->count - 1);
        calls_show_one(constructor->function, constructor->parameters, values->at, text);
        g_string_append_c(text, '\n');
        operations_of(calls)->show(calls, &values->at[values->count - 1], text);
        return g_string_free(text, FALSE);
    }
    for (size_t index = 0; index < values->count; index++) {
        const Parameter *parameter = values_parameter(values, index);
        g_string_append_printf(text, "%s%s = ", index > 0 ? ", " : "", parameter->name);
        operations_of(parameter)->show(parameter, &values->at[index], text);
    }
    return g_string_free(text, FALSE);
}

ValueSize values_measure(const Values *values, size_t index)
{
    const Parameter *parameter = values_parameter(values, index);
    return operations_of(parameter)->measure(parameter, &values->at[index]);
}

size_t values_count_tokens(const Values *values)
{
    size_t tokens = 0;
    for (size_t index = 0; index < values->count; index++) {
        tokens += values_measure(values, index).tokens;
    }
    return tokens;
}

Values *values_scale(const Values *values, ValueScale scale)
{
    Values *scaled = values_new(values->description);
    for (size_t index = 0; index < values->count; index++) {
        Parameter parameter = links_resolve(values->description, index, scaled->at);
        ValueScale own = scale;
        own.number_share = parameter.is_size ? scale.length_share : scale.number_share;
        scaled->at[index] = operations_of(&parameter)->scale(&parameter, &values->at[index], own);
    }
    return scaled;
}

Values *values_fit(const Values *values)
{
    return values_scale(values, (ValueScale){.length_share = 1, .number_share = 1});
}
