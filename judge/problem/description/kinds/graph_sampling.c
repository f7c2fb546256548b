/* Edges are drawn between places from 0, and lead from the earlier. The vertices are named last. */
#include "problem/description/kinds/graph_sampling.h"

#include "problem/description/kinds/container.h"
#include "problem/description/kinds/number.h"

enum { DEEP_REACH = 3 };

typedef struct {
    const Parameter *parameter;
    const RandomSource *source;
    size_t vertices;
    InputValue edges;
    GHashTable *keys; /* of the edges so far */
} DrawnGraph;

static size_t draw_below(const RandomSource *source, size_t bound)
{
    return g_rand_int_range(source->random, 0, (gint32)bound);
}

/* Does nothing if it is there already. */
static void add_edge(DrawnGraph *graph, size_t from, size_t to)
{
    size_t row = g_hash_table_size(graph->keys);
    if (g_hash_table_add(graph->keys,
                         GSIZE_TO_POINTER(graph_edge_key(graph->parameter, from, to)))) {
        graph->edges.items[row * graph->edges.columns].number = from;
        graph->edges.items[row * graph->edges.columns + 1].number = to;
    }
}

static ValueShape choose_shape(const Parameter *parameter, const RandomSource *source)
{
    static const ValueShape MIX[] = {SHAPE_RANDOM, SHAPE_RANDOM, SHAPE_RANDOM,
                                     SHAPE_DEEP,   SHAPE_PATH,   SHAPE_STAR};
    if (parameter->shape != SHAPE_ANY) {
        return parameter->shape;
    }
    switch (source->style) {
    case SAMPLE_UNIFORM:
        return SHAPE_RANDOM;
    case SAMPLE_MOST:
        return SHAPE_PATH;
    case SAMPLE_LEAST:
        return SHAPE_STAR;
    default:
        return MIX[draw_below(source, G_N_ELEMENTS(MIX))];
    }
}

static size_t choose_parent(const RandomSource *source, ValueShape shape, size_t place)
{
    switch (shape) {
    case SHAPE_STAR:
        return 0;
    case SHAPE_PATH:
        return place - 1;
    case SHAPE_DEEP:
        return place - 1 - draw_below(source, MIN(place, DEEP_REACH));
    default:
        return draw_below(source, place);
    }
}

static size_t count_edges(const Parameter *parameter, const RandomSource *source, size_t vertices)
{
    size_t spanning = MAX(vertices, 1) - 1;
    if (parameter->graph == GRAPH_TREE) {
        return spanning;
    }
    size_t possible = vertices * spanning / (parameter->graph == GRAPH_DIRECTED ? 1 : 2);
    /* With the greatest weights, the distances are greatest if no edge cuts the path short. */
    size_t most = source->style == SAMPLE_MOST ? spanning : possible;
    size_t count = random_source_length(source, parameter->length, MIN(source->cells, most));
    return CLAMP(count, graph_is_spanning(parameter) ? spanning : 0, possible);
}

static void draw_edges(DrawnGraph *graph, ValueShape shape)
{
    size_t count = graph->edges.rows;
    bool has_tree = graph_is_spanning(graph->parameter) || shape != SHAPE_RANDOM;
    for (size_t place = 1; has_tree && place < graph->vertices && place <= count; place++) {
        add_edge(graph, choose_parent(graph->source, shape, place), place);
    }
    while (g_hash_table_size(graph->keys) < count) {
        size_t one = draw_below(graph->source, graph->vertices);
        size_t other = draw_below(graph->source, graph->vertices);
        if (one < other || (one > other && graph->parameter->graph == GRAPH_DIRECTED)) {
            add_edge(graph, one, other);
        }
    }
}

/* A path keeps the order of its vertices and of its edges. */
static void name_vertices(DrawnGraph *graph, ValueShape shape)
{
    InputValue *edges = &graph->edges;
    g_autofree InputValue *names = g_new(InputValue, graph->vertices + 1);
    for (size_t place = 0; place < graph->vertices; place++) {
        names[place].number = graph->parameter->range.least + place;
    }
    if (shape != SHAPE_PATH) {
        random_source_shuffle(graph->source, names, graph->vertices, 1);
        random_source_shuffle(graph->source, edges->items, edges->rows, edges->columns);
    }
    bool may_turn = shape != SHAPE_PATH && !graph_is_directed(graph->parameter);
    for (size_t row = 0; row < edges->rows; row++) {
        InputValue *ends = &edges->items[row * edges->columns];
        InputValue named[] = {names[(size_t)ends[0].number], names[(size_t)ends[1].number]};
        bool is_turned = may_turn && g_rand_boolean(graph->source->random);
        ends[0] = named[is_turned];
        ends[1] = named[!is_turned];
    }
}

static void draw_weights(DrawnGraph *graph)
{
    InputValue *edges = &graph->edges;
    Parameter weight = parameter_of_items(graph->parameter);
    weight.range = graph->parameter->weights;
    g_autofree InputValue *weights = g_new0(InputValue, edges->rows + 1);
    INT_OPERATIONS.sample(&weight, graph->source, weights, edges->rows);
    for (size_t row = 0; row < edges->rows; row++) {
        edges->items[row * edges->columns + 2] = weights[row];
    }
}

InputValue graph_sampling_draw(const Parameter *parameter, const RandomSource *source)
{
    size_t vertices = graph_count_vertices(parameter);
    g_autoptr(GHashTable) keys = graph_new_edge_set();
    InputValue edges =
        container_new(count_edges(parameter, source, vertices), (size_t)parameter->columns.most);
    DrawnGraph graph = {parameter, source, vertices, edges, keys};
    ValueShape shape = choose_shape(parameter, source);
    draw_edges(&graph, shape);
    name_vertices(&graph, shape);
    if (parameter_has_weights(parameter)) {
        draw_weights(&graph);
    }
    return edges;
}
