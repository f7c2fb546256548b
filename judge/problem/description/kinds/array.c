#include "problem/description/kinds/array.h"

#include "base/yaml/setting.h"
#include "problem/description/kinds/bounds.h"
#include "problem/description/kinds/container.h"
#include "problem/description/kinds/shrink_steps.h"

#include <stdlib.h>

/* Then `sorted` and `distinct` are rules for each of them. */
static bool holds_lists_or_trees(const ValueType *type)
{
    return type->element->element != NULL;
}

static bool takes_key(const ValueType *type, const char *key)
{
    if (holds_lists_or_trees(type)) {
        return strcmp(key, "nodes") == 0 ||
               type->element->operations->takes_key(type->element, key);
    }
    if (strcmp(key, "sorted") == 0) {
        return type->element->operations->is_number;
    }
    if (strcmp(key, "distinct") == 0) {
        return type->element->operations->is_integer;
    }
    return container_takes_key(type, key);
}

static bool read_bounds(const Node *entry, const ValueType *type, Parameter *parameter,
                        GError **error)
{
    if (!container_read_bounds(entry, type, BOUNDS_MAX_LENGTH, parameter, error) ||
        !setting_flag(entry, "sorted", &parameter->sorted, error) ||
        !setting_flag(entry, "distinct", &parameter->distinct, error)) {
        return false;
    }
    if (!parameter_has_room_for_distinct(parameter)) {
        return node_error(entry, error,
                          "the range of %s has too few numbers for %.0Lf distinct ones",
                          parameter->name, parameter_most_distinct(parameter));
    }
    return true;
}

static Interval cell_bounds(const Parameter *parameter)
{
    Parameter item = parameter_of_items(parameter);
    Interval each = operations_of(&item)->cell_bounds(&item);
    return (Interval){parameter->length.least * each.least, parameter->length.most * each.most};
}

static int compare_numbers(const void *a, const void *b)
{
    long double first = ((const InputValue *)a)->number;
    long double second = ((const InputValue *)b)->number;
    return (first > second) - (first < second);
}

static void sort_numbers(InputValue *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, compare_numbers);
}

static bool ascends(const InputValue *numbers, size_t count, bool strictly)
{
    for (size_t index = 1; index < count; index++) {
        long double step = numbers[index].number - numbers[index - 1].number;
        if (step < 0 || (strictly && step == 0)) {
            return false;
        }
    }
    return true;
}

/* "sorted" or "distinct" if the items should be that and are not; or else NULL. */
static const char *find_broken_rule(const Parameter *parameter, const InputValue *value)
{
    size_t count = value->columns;
    if (holds_lists_or_trees(parameter->type)) {
        return NULL;
    }
    if (parameter->sorted && !ascends(value->items, count, false)) {
        return "sorted";
    }
    if (!parameter->distinct || count < 2) {
        return NULL;
    }
    g_autofree InputValue *ordered = g_memdup2(value->items, count * sizeof *ordered);
    sort_numbers(ordered, count);
    return ascends(ordered, count, true) ? NULL : "distinct";
}

static bool read_array(const Parameter *parameter, TokenReader *reader, InputValue *value,
                       GError **error)
{
    size_t length = 0;
    if (!container_read_length(parameter, reader, "the length of", &length, error)) {
        return false;
    }
    *value = container_new(1, length);
    if (!container_read_items(parameter, reader, value, error)) {
        return false;
    }
    const char *rule = find_broken_rule(parameter, value);
    if (rule) {
        return error_input(error, "line %zu: the numbers of %s must be %s", reader->line,
                           parameter->name, rule);
    }
    return true;
}

static bool is_valid(const Parameter *parameter, const InputValue *value)
{
    return interval_contains(parameter->length, value->columns) &&
           container_items_are_valid(parameter, value) && !find_broken_rule(parameter, value);
}

static void print(const Parameter *parameter, const InputValue *value, GString *text)
{
    g_string_append_printf(text, "%u\n", value->columns);
    if (!holds_lists_or_trees(parameter->type)) {
        container_print_row(parameter, value, 0, text);
        return;
    }
    Parameter item = parameter_of_items(parameter);
    for (size_t index = 0; index < value->columns; index++) {
        g_string_append(text, index > 0 ? "\n" : "");
        operations_of(&item)->print(&item, &value->items[index], text);
    }
}

static void show(const Parameter *parameter, const InputValue *value, GString *text)
{
    container_show_row(parameter, value, 0, text);
}

static void put_in_shape(const Parameter *parameter, InputValue *value)
{
    if (parameter->shape != SHAPE_ASCENDING && parameter->shape != SHAPE_DESCENDING) {
        return;
    }
    size_t count = value->columns;
    sort_numbers(value->items, count);
    for (size_t index = 0; parameter->shape == SHAPE_DESCENDING && index < count / 2; index++) {
        InputValue item = value->items[index];
        value->items[index] = value->items[count - 1 - index];
        value->items[count - 1 - index] = item;
    }
}

/* Sorted numbers from a range that is short by the length become distinct when spread apart. */
static void sample_distinct(const Parameter *parameter, const RandomSource *source,
                            InputValue *value)
{
    size_t count = value->columns;
    Parameter narrower = *parameter;
    narrower.range.most -= MAX(count, 1) - 1;
    container_sample_items(&narrower, source, value);
    sort_numbers(value->items, count);
    for (size_t index = 0; index < count; index++) {
        value->items[index].number += index;
    }
    if (!parameter->sorted) {
        random_source_shuffle(source, value->items, count, 1);
    }
}

static void sample(const Parameter *parameter, const RandomSource *source, InputValue *values,
                   size_t count)
{
    for (InputValue *value = values; value < values + count; value++) {
        *value = container_new(1, random_source_length(source, parameter->length, source->cells));
        bool has_numbers = !holds_lists_or_trees(parameter->type);
        if (has_numbers && parameter->distinct) {
            sample_distinct(parameter, source, value);
        } else {
            container_sample_items(parameter, source, value);
        }
        if (has_numbers && parameter->sorted) {
            sort_numbers(value->items, value->columns);
        }
        put_in_shape(parameter, value);
    }
}

static void remove_items(const Parameter *parameter, ShrinkState *state, InputValue *value)
{
    container_remove_columns(parameter, state, value);
    if (!holds_lists_or_trees(parameter->type) || value->columns > SHRINK_SMALL_CELLS) {
        return;
    }
    Parameter item = parameter_of_items(parameter);
    for (size_t index = 0; index < value->columns; index++) {
        operations_of(&item)->remove_items(&item, state, &value->items[index]);
    }
}

static ValueSize measure(const Parameter *parameter, const InputValue *value)
{
    ValueSize size = container_measure_items(parameter, value);
    size.tokens += 1;
    size.length = value->columns;
    size.label = "length of";
    return size;
}

static InputValue scale_array(const Parameter *parameter, const InputValue *value, ValueScale scale)
{
    return container_scale_to(parameter, value, scale, 1,
                              container_scale_length(parameter, value->columns, scale));
}

#define COMMON_OPERATIONS                                                                     \
    .takes_key = takes_key, .read_bounds = read_bounds, .cell_bounds = cell_bounds,           \
    .read = read_array, .is_valid = is_valid, .print = print, .show = show, .sample = sample, \
    .remove_items = remove_items, .simplify = container_simplify, .measure = measure,         \
    .scale = scale_array, .copy = container_copy, .clear = container_clear

const ValueOperations ARRAY_OPERATIONS = {.name = "[]", .dimensions = 1, COMMON_OPERATIONS};
const ValueOperations LIST_OPERATIONS = {.name = "ListNode", COMMON_OPERATIONS};
