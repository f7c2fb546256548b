#include "problem/description/kinds/grid.h"

#include "problem/description/kinds/bounds.h"
#include "problem/description/kinds/container.h"

enum { MAX_SIDE = 10 * 1000 };

static bool takes_key(const ValueType *type, const char *key)
{
    return strcmp(key, "columns") == 0 || container_takes_key(type, key);
}

static bool read_bounds(const Node *entry, const ValueType *type, Parameter *parameter,
                        GError **error)
{
    bool has_columns = node_get(entry, "columns") != NULL;
    if (!has_columns && (parameter->length_links.least.parameter > 0 ||
                         parameter->length_links.most.parameter > 0)) {
        return node_error(entry, error, "a grid whose length follows another input needs columns");
    }
    if (!container_read_bounds(entry, type, has_columns ? BOUNDS_MAX_LENGTH : MAX_SIDE, parameter,
                               error)) {
        return false;
    }
    parameter->columns = parameter->length;
    return !has_columns || bounds_read_integers(entry, "columns", (Interval){1, MAX_SIDE},
                                                &parameter->columns, error);
}

static bool has_like_sides(const Parameter *parameter)
{
    return parameter->length.least == parameter->columns.least &&
           parameter->length.most == parameter->columns.most;
}

static Interval cell_bounds(const Parameter *parameter)
{
    Parameter item = parameter_of_items(parameter);
    Interval each = operations_of(&item)->cell_bounds(&item);
    Interval rows = parameter->length;
    Interval columns = parameter->columns;
    return (Interval){rows.least * columns.least * each.least,
                      rows.most * columns.most * each.most};
}

/* For the functions of container.h, which go by a parameter's length. */
static Parameter with_columns_as_length(const Parameter *parameter)
{
    Parameter across = *parameter;
    across.length = parameter->columns;
    return across;
}

static bool read_grid(const Parameter *parameter, TokenReader *reader, InputValue *value,
                      GError **error)
{
    size_t rows = 0;
    size_t columns = 0;
    Parameter across = with_columns_as_length(parameter);
    bool is_alike = has_like_sides(parameter);
    if (!container_read_length(parameter, reader,
                               is_alike ? "each side of" : "the number of rows of", &rows, error) ||
        !container_read_length(&across, reader,
                               is_alike ? "each side of" : "the number of columns of", &columns,
                               error)) {
        return false;
    }
    *value = container_new(rows, columns);
    return container_read_items(parameter, reader, value, error);
}

static bool is_valid(const Parameter *parameter, const InputValue *value)
{
    return interval_contains(parameter->length, value->rows) &&
           interval_contains(parameter->columns, value->columns) &&
           container_items_are_valid(parameter, value);
}

static void print(const Parameter *parameter, const InputValue *value, GString *text)
{
    g_string_append_printf(text, "%u %u", value->rows, value->columns);
    container_print_lines(parameter, value, text);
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

/* Its items are yet to be drawn. */
static InputValue draw_sides(const Parameter *parameter, const RandomSource *source)
{
    size_t square_side = (size_t)sqrt((double)source->cells);
    size_t first = random_source_length(source, parameter->columns, square_side);
    size_t second = random_source_length(source, parameter->length, source->cells / MAX(first, 1));
    /* The second side tends to be the longer, so where they may be, half are transposed. */
    bool has_long_rows = has_like_sides(parameter) && !g_rand_boolean(source->random);
    return has_long_rows ? container_new(first, second) : container_new(second, first);
}

static void sample(const Parameter *parameter, const RandomSource *source, InputValue *values,
                   size_t count)
{
    for (InputValue *value = values; value < values + count; value++) {
        *value = draw_sides(parameter, source);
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
    Parameter across = with_columns_as_length(parameter);
    return container_scale_to(parameter, value, scale,
                              container_scale_length(parameter, value->rows, scale),
                              container_scale_length(&across, value->columns, scale));
}

const ValueOperations GRID_OPERATIONS = {
    .name = "[][]",
    .dimensions = 2,
    .takes_key = takes_key,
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
