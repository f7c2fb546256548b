#include "problem/description/kinds/graph.h"

const char *const GRAPH_KIND_NAMES[] = {"undirected", "connected", "tree",
                                        "directed",   "acyclic",   NULL};

bool graph_is_directed(const Parameter *parameter)
{
    return parameter->graph == GRAPH_DIRECTED || parameter->graph == GRAPH_ACYCLIC;
}

bool graph_is_spanning(const Parameter *parameter)
{
    return parameter->graph == GRAPH_CONNECTED || parameter->graph == GRAPH_TREE;
}

size_t graph_count_vertices(const Parameter *parameter)
{
    return (size_t)fmaxl(parameter->range.most - parameter->range.least + 1, 0);
}

guint64 graph_edge_key(const Parameter *parameter, size_t from, size_t to)
{
    if (!graph_is_directed(parameter) && from > to) {
        return (guint64)to << 32 | from;
    }
    return (guint64)from << 32 | to;
}

guint32 *graph_new_leaders(size_t vertices)
{
    guint32 *leaders = g_new(guint32, vertices + 1);
    for (size_t vertex = 0; vertex <= vertices; vertex++) {
        leaders[vertex] = vertex;
    }
    return leaders;
}

guint32 graph_find_leader(guint32 *leaders, guint32 vertex)
{
    while (leaders[vertex] != vertex) {
        leaders[vertex] = leaders[leaders[vertex]];
        vertex = leaders[vertex];
    }
    return vertex;
}

/* g_direct_hash would see only one end. */
static guint hash_key(const void *key)
{
    return (guint)(GPOINTER_TO_SIZE(key) * 0x9e3779b97f4a7c15 >> 32);
}

GHashTable *graph_new_edge_set(void)
{
    return g_hash_table_new(hash_key, NULL);
}
