#include "problem/description/kinds/calls.h"

#include "problem/description/kinds/container.h"
#include "problem/description/kinds/shrink_steps.h"
#include "problem/description/model.h"

enum { MAX_WEIGHT = 4, ARGUMENT_CELLS = 8, FEW_CALLS = 24 };

/* One call */

static const Description *method_of(const Parameter *parameter, const InputValue *call)
{
    return description_member(parameter->class, call->member);
}

static InputValue new_call(const Parameter *parameter, size_t member)
{
    size_t count = description_member(parameter->class, member)->parameters->len;
    return (InputValue){.arguments = g_new0(InputValue, count + 1), .member = (guint32)member};
}

static bool reject_method(const Description *class, const TokenReader *reader, GError **error)
{
    g_autoptr(GString) names = g_string_new("one of");
    for (size_t member = FIRST_METHOD; member < class->members->len; member++) {
        g_string_append_printf(names, "%s %s", member > FIRST_METHOD ? "," : "",
                               description_member(class, member)->function);
    }
    return token_reader_reject(reader, "the method", names->str, error);
}

static bool read_call(const Parameter *parameter, TokenReader *reader, InputValue *call,
                      GError **error)
{
    const Description *class = parameter->class;
    size_t member = FIRST_METHOD;
    token_reader_next(reader);
    while (!token_reader_is(reader, description_member(class, member)->function)) {
        if (++member == class->members->len) {
            return reject_method(class, reader, error);
        }
    }
    *call = new_call(parameter, member);
    const Description *method = method_of(parameter, call);
    for (size_t index = 0; index < method->parameters->len; index++) {
        const Parameter *formal = description_parameter(method, index);
        if (!operations_of(formal)->read(formal, reader, &call->arguments[index], error)) {
            return false;
        }
    }
    return true;
}

static bool is_valid_call(const Parameter *parameter, const InputValue *call)
{
    const Description *method = method_of(parameter, call);
    for (size_t index = 0; index < method->parameters->len; index++) {
        const Parameter *formal = description_parameter(method, index);
        if (!operations_of(formal)->is_valid(formal, &call->arguments[index])) {
            return false;
        }
    }
    return true;
}

static void print_call(const Parameter *parameter, const InputValue *call, GString *text)
{
    const Description *method = method_of(parameter, call);
    size_t start = text->len;
    g_string_append(text, method->function);
    for (size_t index = 0; index < method->parameters->len; index++) {
        const Parameter *formal = description_parameter(method, index);
        g_string_append_c(text, ' ');
        operations_of(formal)->print(formal, &call->arguments[index], text);
    }
    g_strdelimit(text->str + start, "\n", ' ');
}

void calls_show_one(const char *name, const GArray *parameters, const InputValue *arguments,
                    GString *text)
{
    g_string_append_printf(text, "%s(", name);
    for (size_t index = 0; index < parameters->len; index++) {
        const Parameter *formal = &g_array_index(parameters, Parameter, index);
        g_string_append(text, index > 0 ? ", " : "");
        operations_of(formal)->show(formal, &arguments[index], text);
    }
    g_string_append_c(text, ')');
}

static void simplify_calls(const Parameter *parameter, ShrinkState *state, InputValue *calls,
                           size_t count)
{
    for (size_t place = 0; count <= SHRINK_SMALL_CELLS && place < count; place++) {
        const Description *method = method_of(parameter, &calls[place]);
        for (size_t index = 0; index < method->parameters->len; index++) {
            const Parameter *formal = description_parameter(method, index);
            InputValue *argument = &calls[place].arguments[index];
            if (operations_of(formal)->remove_items) {
                operations_of(formal)->remove_items(formal, state, argument);
            }
            operations_of(formal)->simplify(formal, state, argument, 1);
        }
    }
}

/* A reader takes in a call with its plain arguments at once, so that counts as one token. */
static ValueSize measure_call(const Parameter *parameter, const InputValue *call)
{
    const Description *method = method_of(parameter, call);
    ValueSize size = {.tokens = 1};
    for (size_t index = 0; index < method->parameters->len; index++) {
        const Parameter *formal = description_parameter(method, index);
        ValueSize own = operations_of(formal)->measure(formal, &call->arguments[index]);
        size.tokens += own.tokens - 1;
        size.longest_string = MAX(size.longest_string, own.longest_string);
    }
    return size;
}

static InputValue copy_call(const Parameter *parameter, const InputValue *call)
{
    const Description *method = method_of(parameter, call);
    InputValue copy = new_call(parameter, call->member);
    for (size_t index = 0; index < method->parameters->len; index++) {
        const Parameter *formal = description_parameter(method, index);
        copy.arguments[index] = operations_of(formal)->copy(formal, &call->arguments[index]);
    }
    return copy;
}

static InputValue scale_call(const Parameter *parameter, const InputValue *call,
                             ValueScale scale G_GNUC_UNUSED)
{
    return copy_call(parameter, call);
}

static void clear_call(const Parameter *parameter, InputValue *call)
{
    const Description *method = method_of(parameter, call);
    for (size_t index = 0; call->arguments && index < method->parameters->len; index++) {
        operations_clear(description_parameter(method, index), &call->arguments[index]);
    }
    g_free(call->arguments);
}

const ValueOperations CALL_OPERATIONS = {
    .name = "call",
    .is_valid = is_valid_call,
    .simplify = simplify_calls,
    .measure = measure_call,
    .scale = scale_call,
    .copy = copy_call,
    .clear = clear_call,
};

/* The sequence */

static Interval cell_bounds(const Parameter *parameter)
{
    return parameter->length;
}

/* Returns false if the object holds too few items for the call. */
static bool count_items(const Description *method, size_t *held)
{
    if (*held < method->needs) {
        return false;
    }
    *held = *held - method->removes + method->adds;
    return true;
}

static bool read_calls(const Parameter *parameter, TokenReader *reader, InputValue *value,
                       GError **error)
{
    size_t count = 0;
    if (!container_read_length(parameter, reader, "the number of", &count, error)) {
        return false;
    }
    *value = container_new(1, count);
    size_t held = 0;
    for (InputValue *call = value->items; call < value->items + count; call++) {
        if (!read_call(parameter, reader, call, error)) {
            return false;
        }
        const Description *method = method_of(parameter, call);
        if (!count_items(method, &held)) {
            return error_input(error, "line %zu: %s needs %u item%s, but the object holds %zu",
                               reader->line, method->function, method->needs,
                               method->needs == 1 ? "" : "s", held);
        }
    }
    return true;
}

static bool is_valid(const Parameter *parameter, const InputValue *value)
{
    size_t held = 0;
    for (size_t place = 0; place < value->columns; place++) {
        if (!count_items(method_of(parameter, &value->items[place]), &held)) {
            return false;
        }
    }
    return interval_contains(parameter->length, value->columns) &&
           container_items_are_valid(parameter, value);
}

static void print(const Parameter *parameter, const InputValue *value, GString *text)
{
    g_string_append_printf(text, "%u", value->columns);
    for (size_t place = 0; place < value->columns; place++) {
        g_string_append_c(text, '\n');
        print_call(parameter, &value->items[place], text);
    }
}

/* A line for each. */
static void show(const Parameter *parameter, const InputValue *value, GString *text)
{
    for (size_t place = 0; place < value->columns; place++) {
        const InputValue *call = &value->items[place];
        const Description *method = method_of(parameter, call);
        g_string_append(text, place > 0 ? "\n" : "");
        calls_show_one(method->function, method->parameters, call->arguments, text);
    }
}

/* Each sequence favours some methods, so that in some the object grows and in some it empties. */
static void draw_methods(const Parameter *parameter, GRand *random, InputValue *value)
{
    const Description *class = parameter->class;
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t member = FIRST_METHOD; member < class->members->len; member++) {
        for (int weight = g_rand_int_range(random, 1, MAX_WEIGHT + 1); weight > 0; weight--) {
            g_array_append_val(choices, member);
        }
    }
    size_t held = 0;
    for (size_t place = 0; place < value->columns;) {
        int chosen = g_rand_int_range(random, 0, (gint32)choices->len);
        size_t member = g_array_index(choices, size_t, chosen);
        if (count_items(description_member(class, member), &held)) {
            value->items[place++] = new_call(parameter, member);
        }
    }
}

/* Argument `index` of all the calls to one method. */
static void draw_arguments(const Parameter *parameter, const RandomSource *source, size_t member,
                           size_t index, InputValue *value)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    for (size_t place = 0; place < value->columns; place++) {
        if (value->items[place].member == member) {
            g_ptr_array_add(places, &value->items[place].arguments[index]);
        }
    }
    const Parameter *formal =
        description_parameter(description_member(parameter->class, member), index);
    g_autofree InputValue *drawn = g_new0(InputValue, places->len + 1);
    operations_of(formal)->sample(formal, source, drawn, places->len);
    for (size_t place = 0; place < places->len; place++) {
        *(InputValue *)places->pdata[place] = drawn[place];
    }
}

static void sample(const Parameter *parameter, const RandomSource *source, InputValue *values,
                   size_t count)
{
    const Description *class = parameter->class;
    RandomSource for_arguments = *source;
    /* Short strings meet again, as keys and prefixes must. */
    for_arguments.full = false;
    for_arguments.cells = source->style == SAMPLE_TINY ? 3 : MAX(source->cells, ARGUMENT_CELLS);
    /* A long sequence with the same arguments throughout would keep the object small. */
    if (source->cells > 0 && source->style == SAMPLE_MOST) {
        for_arguments.style = SAMPLE_BY_LENGTH;
    }
    for (InputValue *value = values; value < values + count; value++) {
        *value = container_new(1, random_source_length(source, parameter->length, source->cells));
        draw_methods(parameter, source->random, value);
        for (size_t member = FIRST_METHOD; member < class->members->len; member++) {
            size_t arguments = description_member(class, member)->parameters->len;
            for (size_t index = 0; index < arguments; index++) {
                draw_arguments(parameter, &for_arguments, member, index, value);
            }
        }
    }
}

static bool try_without_pair(const Parameter *parameter, ShrinkState *state, InputValue *value,
                             size_t first, size_t second)
{
    InputValue shorter = container_new(1, value->columns - 2);
    InputValue *next = shorter.items;
    for (size_t place = 0; place < value->columns; place++) {
        if (place != first && place != second) {
            *next++ = copy_call(parameter, &value->items[place]);
        }
    }
    return shrink_steps_replace(parameter, state, value, shorter);
}

/* A push and its pop can often go only together. */
static bool remove_a_pair(const Parameter *parameter, ShrinkState *state, InputValue *value)
{
    for (size_t second = 1; second < value->columns; second++) {
        for (size_t first = 0; first < second; first++) {
            if (method_of(parameter, &value->items[first])->adds > 0 &&
                method_of(parameter, &value->items[second])->removes > 0 &&
                try_without_pair(parameter, state, value, first, second)) {
                return true;
            }
        }
    }
    return false;
}

static void remove_items(const Parameter *parameter, ShrinkState *state, InputValue *value)
{
    container_remove_columns(parameter, state, value);
    while (value->columns <= FEW_CALLS && remove_a_pair(parameter, state, value)) {
    }
}

static ValueSize measure(const Parameter *parameter, const InputValue *value)
{
    ValueSize size = container_measure_items(parameter, value);
    size.tokens += 1;
    size.length = value->columns;
    size.label = "number of";
    return size;
}

/* Only the first calls are sure to be valid without the others. */
static InputValue scale_calls(const Parameter *parameter, const InputValue *value, ValueScale scale)
{
    scale.evenly = false;
    return container_scale_to(parameter, value, scale, 1,
                              container_scale_length(parameter, value->columns, scale));
}

const ValueOperations CALLS_OPERATIONS = {
    .name = "calls",
    .cell_bounds = cell_bounds,
    .read = read_calls,
    .is_valid = is_valid,
    .print = print,
    .show = show,
    .sample = sample,
    .remove_items = remove_items,
    .simplify = container_simplify,
    .measure = measure,
    .scale = scale_calls,
    .copy = container_copy,
    .clear = container_clear,
};
