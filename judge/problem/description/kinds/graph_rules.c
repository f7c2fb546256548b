#include "problem/description/kinds/graph_rules.h"

#include <stdlib.h>

/* The ends of the edges, from 0, as graph_edge_key has them. In order. */
typedef struct {
    guint64 *keys;
    size_t count;
    size_t vertices;
} EdgeList;

static guint32 from_of(guint64 key)
{
    return (guint32)(key >> 32);
}

static guint32 to_of(guint64 key)
{
    return (guint32)key;
}

static int compare_keys(const void *a, const void *b)
{
    guint64 first = *(const guint64 *)a;
    guint64 second = *(const guint64 *)b;
    return (first > second) - (first < second);
}

static bool is_connected(EdgeList edges)
{
    g_autofree guint32 *leaders = graph_new_leaders(edges.vertices);
    size_t parts = edges.vertices;
    for (size_t index = 0; index < edges.count; index++) {
        guint32 one = graph_find_leader(leaders, from_of(edges.keys[index]));
        guint32 other = graph_find_leader(leaders, to_of(edges.keys[index]));
        leaders[one] = other;
        parts -= one != other;
    }
    return parts <= 1;
}

/* Takes away the vertices that no edge leads to, for as long as there are any. */
static bool has_directed_cycle(EdgeList edges)
{
    g_autofree guint32 *entering = g_new0(guint32, edges.vertices + 1);
    g_autofree guint32 *first_edge = g_new0(guint32, edges.vertices + 1);
    g_autofree guint32 *taken = g_new(guint32, edges.vertices + 1);
    for (size_t index = edges.count; index-- > 0;) {
        entering[to_of(edges.keys[index])]++;
        first_edge[from_of(edges.keys[index])] = index;
    }
    size_t count = 0;
    for (size_t vertex = 0; vertex < edges.vertices; vertex++) {
        if (entering[vertex] == 0) {
            taken[count++] = vertex;
        }
    }
    for (size_t done = 0; done < count; done++) {
        for (size_t index = first_edge[taken[done]];
             index < edges.count && from_of(edges.keys[index]) == taken[done]; index++) {
            if (--entering[to_of(edges.keys[index])] == 0) {
                taken[count++] = to_of(edges.keys[index]);
            }
        }
    }
    return count < edges.vertices;
}

const char *graph_rules_find_broken(const Parameter *parameter, const InputValue *edges)
{
    g_autofree guint64 *keys = g_new(guint64, edges->rows + 1);
    for (size_t row = 0; row < edges->rows; row++) {
        const InputValue *ends = &edges->items[row * edges->columns];
        if (ends[0].number == ends[1].number) {
            return "has an edge from a vertex to itself";
        }
        keys[row] = graph_edge_key(parameter, (size_t)(ends[0].number - parameter->range.least),
                                   (size_t)(ends[1].number - parameter->range.least));
    }
    qsort(keys, edges->rows, sizeof *keys, compare_keys);
    for (size_t row = 1; row < edges->rows; row++) {
        if (keys[row] == keys[row - 1]) {
            return "has the same edge twice";
        }
    }
    EdgeList list = {keys, edges->rows, graph_count_vertices(parameter)};
    if (graph_is_spanning(parameter) && !is_connected(list)) {
        return "is not connected";
    }
    if (parameter->graph == GRAPH_TREE && list.count > 0 && list.count >= list.vertices) {
        return "has a cycle";
    }
    return parameter->graph == GRAPH_ACYCLIC && has_directed_cycle(list) ? "has a cycle" : NULL;
}
