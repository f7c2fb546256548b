#include "problem/description/kinds/bounds.h"
#include "problem/description/kinds/container.h"
#include "problem/description/kinds/graph_contraction.h"
#include "problem/description/kinds/graph_rules.h"
#include "problem/description/kinds/graph_sampling.h"
#include "problem/description/kinds/grid.h"
#include "problem/description/kinds/number.h"
#include "problem/description/kinds/shrink_steps.h"

static bool takes_key(const ValueType *type G_GNUC_UNUSED, const char *key)
{
    static const char *const KEYS[] = {"vertices", "weights", "length", NULL};
    return g_strv_contains(KEYS, key);
}

static bool read_edge_count(const Node *entry, Parameter *parameter, GError **error)
{
    long double spanning = MAX(graph_count_vertices(parameter), 1) - 1;
    if (parameter->graph == GRAPH_TREE) {
        parameter->length = (Interval){0, spanning};
        return !node_get(entry, "length") ||
               node_error(entry, error, "a tree's vertices decide its length, so leave that out");
    }
    Interval allowed = {0, BOUNDS_MAX_LENGTH};
    if (!bounds_read_integers(entry, "length", allowed, &parameter->length, NULL) ||
        parameter->length.least > 0) {
        return node_error(
            entry, error,
            "the length of a graph must be [0, most], with a plain number up to %.0Lf",
            allowed.most);
    }
    if (parameter->graph == GRAPH_CONNECTED && parameter->length.most < spanning) {
        return node_error(entry, error, "it takes up to %.0Lf edges to connect the vertices of %s",
                          spanning, parameter->name);
    }
    return true;
}

static bool read_bounds(const Node *entry, const ValueType *type G_GNUC_UNUSED,
                        Parameter *parameter, GError **error)
{
    bool has_weights = node_get(entry, "weights") != NULL;
    parameter->columns = has_weights ? (Interval){3, 3} : (Interval){2, 2};
    if (has_weights && !bounds_read_integers(entry, "weights", (Interval){G_MININT32, G_MAXINT32},
                                             &parameter->weights, error)) {
        return false;
    }
    return bounds_read_linked(entry, "vertices", (Interval){0, BOUNDS_MAX_LENGTH},
                              parameter->range_links, &parameter->range, error) &&
           read_edge_count(entry, parameter, error);
}

static Interval cell_bounds(const Parameter *parameter)
{
    return GRID_OPERATIONS.cell_bounds(parameter);
}

/* What describes each number in a column. */
static Parameter parameter_of_column(const Parameter *parameter, size_t column)
{
    Parameter item = parameter_of_items(parameter);
    item.range = column < 2 ? parameter->range : parameter->weights;
    return item;
}

static bool read_graph(const Parameter *parameter, TokenReader *reader, InputValue *value,
                       GError **error)
{
    size_t rows = 0;
    size_t columns = parameter_graph_columns(parameter);
    if (!container_read_length(parameter, reader, "the number of", &rows, error)) {
        return false;
    }
    *value = container_new(rows, columns);
    const Parameter items[] = {parameter_of_column(parameter, 0),
                               parameter_of_column(parameter, 2)};
    reader->in_container = true;
    for (size_t index = 0; index < rows * columns; index++) {
        if (!INT_OPERATIONS.read(&items[index % columns / 2], reader, &value->items[index],
                                 error)) {
            return false;
        }
    }
    reader->in_container = false;
    const char *broken = graph_rules_find_broken(parameter, value);
    return !broken ||
           error_input(error, "line %zu: the graph %s %s", reader->line, parameter->name, broken);
}

static bool is_valid(const Parameter *parameter, const InputValue *value)
{
    for (size_t index = 0; index < container_count(value); index++) {
        Interval range = index % value->columns < 2 ? parameter->range : parameter->weights;
        if (!interval_contains(range, value->items[index].number)) {
            return false;
        }
    }
    return interval_contains(parameter->length, value->rows) &&
           !graph_rules_find_broken(parameter, value);
}

static void print(const Parameter *parameter, const InputValue *value, GString *text)
{
    g_string_append_printf(text, "%u", value->rows);
    container_print_lines(parameter, value, text);
}

static void show(const Parameter *parameter, const InputValue *value, GString *text)
{
    GRID_OPERATIONS.show(parameter, value, text);
}

static void sample(const Parameter *parameter, const RandomSource *source, InputValue *values,
                   size_t count)
{
    for (size_t index = 0; index < count; index++) {
        values[index] = graph_sampling_draw(parameter, source);
    }
}

/* Only the weights: the ends are changed by taking vertices away. */
static void simplify(const Parameter *parameter, ShrinkState *state, InputValue *values,
                     size_t count)
{
    Parameter weight = parameter_of_column(parameter, 2);
    for (InputValue *value = values; value < values + count; value++) {
        bool is_worth_it = parameter_has_weights(parameter) && value->rows <= SHRINK_SMALL_CELLS;
        for (size_t row = 0; is_worth_it && row < value->rows; row++) {
            INT_OPERATIONS.simplify(&weight, state, &value->items[row * value->columns + 2], 1);
        }
    }
}

static ValueSize measure(const Parameter *parameter, const InputValue *value)
{
    return (ValueSize){.tokens = container_count(value) + 1,
                       .length = value->rows,
                       .least_length = (size_t)parameter->length.least,
                       .cells = value->rows,
                       .label = "number of"};
}

static InputValue scale_graph(const Parameter *parameter, const InputValue *value,
                              ValueScale scale G_GNUC_UNUSED)
{
    return graph_contraction_fit(parameter, value);
}

const ValueOperations GRAPH_OPERATIONS = {
    .name = "[][]",
    .dimensions = 2,
    .takes_key = takes_key,
    .read_bounds = read_bounds,
    .cell_bounds = cell_bounds,
    .read = read_graph,
    .is_valid = is_valid,
    .print = print,
    .show = show,
    .sample = sample,
    .remove_items = container_remove_rows,
    .simplify = simplify,
    .measure = measure,
    .scale = scale_graph,
    .copy = container_copy,
    .clear = container_clear,
};
