/*
 * A tree is held as two rows: its values from left to right, and a rank for each. The node of the
 * lowest rank is the root, and so on within each side. The first row is thus an array, which in a
 * search tree ascends, and whatever columns are removed, the rest are a tree of the same look.
 */
#include "problem/description/kinds/tree.h"

#include "base/yaml/setting.h"
#include "problem/description/kinds/array.h"
#include "problem/description/kinds/container.h"

#include <stdio.h>

enum { NO_NODE = -1, MOST_DRAWN_NODES = 12 };

/* Indices of nodes. */
typedef struct {
    int left;
    int right;
} TreeChildren;

/* It borrows from `tree`. */
static InputValue values_of(const InputValue *tree)
{
    return (InputValue){.items = tree->items, .rows = 1, .columns = tree->columns};
}

static InputValue *ranks_of(const InputValue *tree)
{
    return tree->items + tree->columns;
}

static bool takes_key(const ValueType *type, const char *key)
{
    return strcmp(key, "search_tree") == 0 || strcmp(key, "distinct") == 0 ||
           container_takes_key(type, key);
}

static bool read_bounds(const Node *entry, const ValueType *type, Parameter *parameter,
                        GError **error)
{
    if (!setting_flag(entry, "search_tree", &parameter->sorted, error)) {
        return false;
    }
    if (parameter->sorted && node_get(entry, "distinct")) {
        return node_error(entry, error, "a search_tree is always distinct, so leave that key out");
    }
    parameter->distinct = parameter->sorted;
    return LIST_OPERATIONS.read_bounds(entry, type, parameter, error);
}

static Interval cell_bounds(const Parameter *parameter)
{
    return parameter->length;
}

/* Fills in `children`, and returns the root. */
static int link_nodes(const InputValue *tree, TreeChildren *children)
{
    const InputValue *ranks = ranks_of(tree);
    g_autofree int *right_edge = g_new(int, tree->columns + 1);
    size_t height = 0;
    right_edge[0] = NO_NODE;
    for (int node = 0; node < (int)tree->columns; node++) {
        children[node] = (TreeChildren){NO_NODE, NO_NODE};
        while (height > 0 && ranks[right_edge[height - 1]].number > ranks[node].number) {
            children[node].left = right_edge[--height];
        }
        if (height > 0) {
            children[right_edge[height - 1]].right = node;
        }
        right_edge[height++] = node;
    }
    return right_edge[0];
}

/* Of int: the nodes and the gaps in level order, without the gaps at the end. */
static GArray *list_by_level(const InputValue *tree)
{
    g_autofree TreeChildren *children = g_new0(TreeChildren, tree->columns + 1);
    GArray *order = g_array_new(FALSE, FALSE, sizeof(int));
    int root = link_nodes(tree, children);
    g_array_append_val(order, root);
    size_t written = 0;
    for (size_t place = 0; place < order->len; place++) {
        int node = g_array_index(order, int, place);
        if (node != NO_NODE) {
            written = place + 1;
            g_array_append_val(order, children[node].left);
            g_array_append_val(order, children[node].right);
        }
    }
    return g_array_set_size(order, written);
}

/* `numbers` and `children` are in level order, so a node's index will do for its rank. */
static InputValue from_level_order(const GArray *numbers, const TreeChildren *children)
{
    InputValue tree = container_new(2, numbers->len);
    g_autofree int *waiting = g_new0(int, numbers->len + 1);
    size_t height = 0;
    int node = numbers->len > 0 ? 0 : NO_NODE;
    for (size_t column = 0; column < tree.columns; column++) {
        for (; node != NO_NODE; node = children[node].left) {
            waiting[height++] = node;
        }
        node = waiting[--height];
        tree.items[column] = g_array_index(numbers, InputValue, node);
        ranks_of(&tree)[column].number = node;
        node = children[node].right;
    }
    return tree;
}

/* Place 0 is the root's, and places 2n + 1 and 2n + 2 are those of the children of node n. */
static bool read_place(const Parameter *parameter, TokenReader *reader, size_t place,
                       GArray *numbers, TreeChildren *children, GError **error)
{
    TokenReader ahead = *reader;
    token_reader_next(&ahead);
    if (token_reader_is(&ahead, "null")) {
        *reader = ahead;
        return true;
    }
    Parameter item = parameter_of_items(parameter);
    InputValue number = {0};
    if (!operations_of(&item)->read(&item, reader, &number, error)) {
        return false;
    }
    if (place > 2 * (size_t)numbers->len) {
        return error_input(error, "line %zu: the node %.0Lf of %s has no parent", reader->line,
                           number.number, parameter->name);
    }
    int node = (int)numbers->len;
    children[node] = (TreeChildren){NO_NODE, NO_NODE};
    if (place % 2 == 1) {
        children[(place - 1) / 2].left = node;
    } else if (place > 0) {
        children[(place - 1) / 2].right = node;
    }
    g_array_append_val(numbers, number);
    return true;
}

static bool is_valid(const Parameter *parameter, const InputValue *value)
{
    InputValue values = values_of(value);
    return LIST_OPERATIONS.is_valid(parameter, &values);
}

static bool read_tree(const Parameter *parameter, TokenReader *reader, InputValue *value,
                      GError **error)
{
    Parameter with_nulls = *parameter;
    with_nulls.length.most = 2 * parameter->length.most + 1;
    size_t count = 0;
    if (!container_read_length(&with_nulls, reader, "the count of values and nulls in", &count,
                               error)) {
        return false;
    }
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(InputValue));
    g_autofree TreeChildren *children = g_new0(TreeChildren, count + 1);
    reader->in_container = true;
    for (size_t place = 0; place < count; place++) {
        if (!read_place(parameter, reader, place, numbers, children, error)) {
            return false;
        }
    }
    reader->in_container = false;
    *value = from_level_order(numbers, children);
    if (!interval_contains(parameter->length, value->columns)) {
        return error_input(error, "line %zu: %s must have from %.0Lf to %.0Lf nodes, not %u",
                           reader->line, parameter->name, parameter->length.least,
                           parameter->length.most, value->columns);
    }
    if (!is_valid(parameter, value)) {
        return error_input(error, "line %zu: %s must %s", reader->line, parameter->name,
                           parameter->sorted ? "be a search tree" : "have distinct numbers");
    }
    return true;
}

static void append_places(const InputValue *tree, const GArray *order, const char *separator,
                          GString *text)
{
    for (size_t place = 0; place < order->len; place++) {
        int node = g_array_index(order, int, place);
        g_string_append(text, place > 0 ? separator : "");
        if (node == NO_NODE) {
            g_string_append(text, "null");
        } else {
            g_string_append_printf(text, "%d", (int)tree->items[node].number);
        }
    }
}

static void print(const Parameter *parameter G_GNUC_UNUSED, const InputValue *value, GString *text)
{
    g_autoptr(GArray) order = list_by_level(value);
    g_string_append_printf(text, "%u\n", order->len);
    append_places(value, order, " ", text);
}

static void show(const Parameter *parameter G_GNUC_UNUSED, const InputValue *value, GString *text)
{
    g_autoptr(GArray) order = list_by_level(value);
    g_string_append_c(text, '[');
    append_places(value, order, ", ", text);
    g_string_append_c(text, ']');
}

/* Each node has a column of its own, in the order from left to right. */
typedef struct {
    const InputValue *tree;
    TreeChildren children[MOST_DRAWN_NODES];
    int starts[MOST_DRAWN_NODES + 1]; /* where each node's number begins; then a space follows */
    GString *text;
    int column; /* that the line has reached */
} TreePicture;

static int middle_of(const TreePicture *picture, int node)
{
    return (picture->starts[node] + picture->starts[node + 1] - 1) / 2;
}

static void fill_to(TreePicture *picture, int column, const char *stroke)
{
    for (; picture->column < column; picture->column++) {
        g_string_append(picture->text, stroke);
    }
}

/* Draws the nodes that are `depth` below `node`. Returns whether there are any. */
static bool draw_level(TreePicture *picture, int node, int depth)
{
    if (node == NO_NODE) {
        return false;
    }
    TreeChildren children = picture->children[node];
    if (depth > 0) {
        bool has_left = draw_level(picture, children.left, depth - 1);
        return draw_level(picture, children.right, depth - 1) || has_left;
    }
    if (picture->column == 0) {
        g_string_append_c(picture->text, '\n');
    }
    if (children.left != NO_NODE) {
        fill_to(picture, middle_of(picture, children.left), " ");
        fill_to(picture, picture->column + 1, "┌");
    }
    fill_to(picture, picture->starts[node], children.left == NO_NODE ? " " : "─");
    g_string_append_printf(picture->text, "%d", (int)picture->tree->items[node].number);
    picture->column = picture->starts[node + 1] - 1;
    if (children.right != NO_NODE) {
        fill_to(picture, middle_of(picture, children.right), "─");
        fill_to(picture, picture->column + 1, "┐");
    }
    return true;
}

void tree_draw(const InputValue *tree, GString *text)
{
    if (tree->columns < 2 || tree->columns > MOST_DRAWN_NODES) {
        return;
    }
    TreePicture picture = {tree, .text = text};
    for (size_t node = 0; node < tree->columns; node++) {
        int width = snprintf(NULL, 0, "%d", (int)tree->items[node].number);
        picture.starts[node + 1] = picture.starts[node] + width + 1;
    }
    int root = link_nodes(tree, picture.children);
    for (int depth = 0; draw_level(&picture, root, depth); depth++) {
        picture.column = 0;
    }
}

static ValueShape draw_shape(const RandomSource *source)
{
    static const ValueShape MIX[] = {
        SHAPE_RANDOM, SHAPE_RANDOM,   SHAPE_RANDOM,    SHAPE_RANDOM,
        SHAPE_RANDOM, SHAPE_BALANCED, SHAPE_LEFT_PATH, SHAPE_RIGHT_PATH,
    };
    switch (source->style) {
    case SAMPLE_LEAST:
        return SHAPE_LEFT_PATH;
    case SAMPLE_MOST:
        return SHAPE_BALANCED;
    case SAMPLE_UNIFORM:
        return SHAPE_RANDOM;
    default:
        return MIX[g_rand_int_range(source->random, 0, G_N_ELEMENTS(MIX))];
    }
}

static void rank_balanced(InputValue *ranks, size_t count, int depth)
{
    if (count > 0) {
        size_t middle = count / 2;
        ranks[middle].number = depth;
        rank_balanced(ranks, middle, depth + 1);
        rank_balanced(ranks + middle + 1, count - middle - 1, depth + 1);
    }
}

static void draw_ranks(const RandomSource *source, ValueShape wanted, InputValue *ranks,
                       size_t count)
{
    ValueShape shape = wanted == SHAPE_ANY ? draw_shape(source) : wanted;
    if (shape == SHAPE_BALANCED) {
        rank_balanced(ranks, count, 0);
        return;
    }
    for (size_t node = 0; node < count; node++) {
        if (shape == SHAPE_RANDOM) {
            ranks[node].number = g_rand_int(source->random);
        } else {
            ranks[node].number = shape == SHAPE_LEFT_PATH ? count - node : node;
        }
    }
}

static void sample(const Parameter *parameter, const RandomSource *source, InputValue *values,
                   size_t count)
{
    for (InputValue *value = values; value < values + count; value++) {
        InputValue row = {0};
        LIST_OPERATIONS.sample(parameter, source, &row, 1);
        *value = container_new(2, row.columns);
        memcpy(value->items, row.items, row.columns * sizeof *row.items);
        container_clear(parameter, &row);
        draw_ranks(source, parameter->shape, ranks_of(value), value->columns);
    }
}

static void simplify(const Parameter *parameter, ShrinkState *state, InputValue *values,
                     size_t count)
{
    for (size_t index = 0; index < count; index++) {
        InputValue row = values_of(&values[index]);
        container_simplify(parameter, state, &row, 1);
    }
}

static ValueSize measure(const Parameter *parameter, const InputValue *value)
{
    InputValue values = values_of(value);
    ValueSize size = LIST_OPERATIONS.measure(parameter, &values);
    size.label = "nodes in";
    return size;
}

static InputValue scale_tree(const Parameter *parameter, const InputValue *value, ValueScale scale)
{
    Parameter unbounded = *parameter;
    unbounded.range = (Interval){G_MININT64, G_MAXINT64}; /* so that no rank is clamped */
    scale.number_share = 1;
    return container_scale_to(&unbounded, value, scale, 2,
                              container_scale_length(parameter, value->columns, scale));
}

const ValueOperations TREE_OPERATIONS = {
    .name = "TreeNode",
    .takes_key = takes_key,
    .read_bounds = read_bounds,
    .cell_bounds = cell_bounds,
    .read = read_tree,
    .is_valid = is_valid,
    .print = print,
    .show = show,
    .sample = sample,
    .remove_items = container_remove_columns,
    .simplify = simplify,
    .measure = measure,
    .scale = scale_tree,
    .copy = container_copy,
    .clear = container_clear,
};
