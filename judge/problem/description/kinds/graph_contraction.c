#include "problem/description/kinds/graph_contraction.h"

#include "problem/description/kinds/container.h"

/* An end of an edge, counted from 0. */
static guint32 vertex_at(const Parameter *parameter, const InputValue *edges, size_t row,
                         size_t end)
{
    long double number = edges->items[row * edges->columns + end].number - parameter->range.least;
    return (guint32)fmaxl(number, 0);
}

/* Each set is led by its least vertex, and has at most one that stays. */
static guint32 *merge_into_neighbours(const Parameter *parameter, const InputValue *edges)
{
    size_t staying = graph_count_vertices(parameter);
    size_t most = 0;
    for (size_t row = 0; row < edges->rows; row++) {
        most = MAX(most,
                   MAX(vertex_at(parameter, edges, row, 0), vertex_at(parameter, edges, row, 1)));
    }
    guint32 *leaders = graph_new_leaders(most + 1);
    for (size_t row = 0; graph_is_spanning(parameter) && row < edges->rows; row++) {
        guint32 one = graph_find_leader(leaders, vertex_at(parameter, edges, row, 0));
        guint32 other = graph_find_leader(leaders, vertex_at(parameter, edges, row, 1));
        if (MAX(one, other) >= staying) {
            leaders[MAX(one, other)] = MIN(one, other);
        }
    }
    return leaders;
}

InputValue graph_contraction_fit(const Parameter *parameter, const InputValue *edges)
{
    g_autofree guint32 *leaders = merge_into_neighbours(parameter, edges);
    g_autoptr(GHashTable) keys = graph_new_edge_set();
    InputValue kept = container_new(edges->rows, edges->columns);
    kept.rows = 0;
    for (size_t row = 0; row < edges->rows; row++) {
        guint32 from = graph_find_leader(leaders, vertex_at(parameter, edges, row, 0));
        guint32 to = graph_find_leader(leaders, vertex_at(parameter, edges, row, 1));
        if (from == to || MAX(from, to) >= graph_count_vertices(parameter) ||
            !g_hash_table_add(keys, GSIZE_TO_POINTER(graph_edge_key(parameter, from, to)))) {
            continue;
        }
        InputValue *edge = &kept.items[(size_t)kept.rows++ * kept.columns];
        memcpy(edge, &edges->items[row * edges->columns], kept.columns * sizeof *edge);
        edge[0].number = parameter->range.least + from;
        edge[1].number = parameter->range.least + to;
    }
    return kept;
}
