#include "problem/description/kinds/grid.h"

#include "problem/description/kinds/container.h"

enum { MAX_SIDE = 10 * 1000 };

static bool read_bounds(const Node *entry, const ValueType *type, Parameter *parameter,
                        GError **error)
{
    return container_read_bounds(entry, type, MAX_SIDE, parameter, error);
}

static Interval cell_bounds(const Parameter *parameter)
{
    Parameter item = parameter_of_items(parameter);
    Interval each = operations_of(&item)->cell_bounds(&item);
    Interval side = parameter->length;
    return (Interval){side.least * side.least * each.least, side.most * side.most * each.most};
}

static bool read_grid(const Parameter *parameter, TokenReader *reader, InputValue *value,
                      GError **error)
{
    size_t rows = 0;
    size_t columns = 0;
    if (!container_read_length(parameter, reader, "each side of", &rows, error) ||
        !container_read_length(parameter, reader, "each side of", &columns, error)) {
        return false;
    }
    *value = container_new(rows, columns);
    return container_read_items(parameter, reader, value, error);
}

static bool is_valid(const Parameter *parameter, const InputValue *value)
{
    return interval_contains(parameter->length, value->rows) &&
           interval_contains(parameter->length, value->columns) &&
           container_items_are_valid(parameter, value);
}

static void print(const Parameter *parameter, const InputValue *value, GString *text)
{
    g_string_append_printf(text, "%u %u", value->rows, value->columns);
    for (size_t row = 0; row < value->rows; row++) {
        g_string_append_c(text, '\n');
        container_print_row(parameter, value, row, text);
    }
}

static void show(const Parameter *parameter, const InputValue *value, GString *text)
{
    g_string_append_c(text, '[');
    for (size_t row = 0; row < value->rows; row++) {
        if (row > 0) {
            g_string_append(text, ", ");
        }
        container_show_row(parameter, value, row, text);
    }
    g_string_append_c(text, ']');
}

static void sample(const Parameter *parameter, const RandomSource *source, InputValue *values,
                   size_t count)
{
    size_t square_side = (size_t)sqrt((double)source->cells);
    for (InputValue *value = values; value < values + count; value++) {
        size_t first = random_source_length(source, parameter->length, square_side);
        size_t second =
            random_source_length(source, parameter->length, source->cells / MAX(first, 1));
        /* The second side tends to be the longer, so half of the grids are transposed. */
        bool is_transposed = g_rand_boolean(source->random);
        *value = is_transposed ? container_new(second, first) : container_new(first, second);
        container_sample_items(parameter, source, value);
    }
}

static void remove_items(const Parameter *parameter, ShrinkState *state, InputValue *value)
{
    container_remove_rows(parameter, state, value);
    container_remove_columns(parameter, state, value);
}

static ValueSize measure(const Parameter *parameter, const InputValue *value)
{
    ValueSize size = container_measure_items(parameter, value);
    size.tokens += 2;
    size.length = MAX(value->rows, value->columns);
    size.label = "cells in";
    return size;
}

static InputValue scale_grid(const Parameter *parameter, const InputValue *value, ValueScale scale)
{
    return container_scale_to(parameter, value, scale,
                              container_scale_length(parameter, value->rows, scale),
                              container_scale_length(parameter, value->columns, scale));
}

const ValueOperations GRID_OPERATIONS = {
    .name = "[][]",
    .dimensions = 2,
    .takes_key = container_takes_key,
    .read_bounds = read_bounds,
    .cell_bounds = cell_bounds,
    .read = read_grid,
    .is_valid = is_valid,
    .print = print,
    .show = show,
    .sample = sample,
    .remove_items = remove_items,
    .simplify = container_simplify,
    .measure = measure,
    .scale = scale_grid,
    .copy = container_copy,
    .clear = container_clear,
};
