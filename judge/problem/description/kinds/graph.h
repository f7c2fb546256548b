/* A graph is a grid with a row for each edge: its two ends, and perhaps its weight. */
#pragma once

#include "problem/description/kinds/operations.h"

/* By GraphKind, from the second on; then NULL. */
extern const char *const GRAPH_KIND_NAMES[];

bool graph_is_directed(const Parameter *parameter);

/* Whether its edges must join all its vertices. */
bool graph_is_spanning(const Parameter *parameter);

size_t graph_count_vertices(const Parameter *parameter);

/* The same for both directions of an undirected edge. The ends count from 0. */
guint64 graph_edge_key(const Parameter *parameter, size_t from, size_t to);

/* Disjoint sets of vertices, each alone at first. To join two, point one leader at the other. */
guint32 *graph_new_leaders(size_t vertices);
guint32 graph_find_leader(guint32 *leaders, guint32 vertex);

/* A set of the keys of edges, as pointers. */
GHashTable *graph_new_edge_set(void);
