/*
 * A YAML file as a tree that remembers where each value was written, so that every complaint
 * names the file and the line. Duplicate keys, more than 64 levels of nesting and aliases that
 * expand past a million values or 64 MiB are refused. All failures are JUDGE_ERROR_INPUT.
 */
#pragma once

#include "base/error.h"

typedef enum {
    NODE_NULL,
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
} NodeKind;

typedef struct {
    NodeKind kind;
    const char *file;
    int line;
    char *text;       /* NODE_TEXT; numbers are text too */
    bool is_quoted;   /* NODE_TEXT: YAML would not take it for a number or a flag */
    GPtrArray *items; /* of Node: a list's items or a map's values */
    GPtrArray *keys;  /* of Node: a map's keys, in the file's order */
    GHashTable *by_key;
    size_t weight; /* values in this tree, with aliases expanded */
    size_t bytes;  /* of its keys and texts, likewise */
} Node;

enum { NODE_MAX_BYTES = 16 * 1024 * 1024 };

Node *node_parse(const char *name, const char *text, size_t length, GError **error);

/* Reads a file whose top is a map. One that is empty or absent gives an empty map. */
Node *node_read_map(const char *path, GError **error);

/* The same for a file that is looked for under a fixed name, which settings_name.h checks. */
Node *node_load_map(const char *path, GError **error);

Node *node_parse_map(const char *name, GBytes *content, GError **error);

Node *node_ref(const Node *node);
void node_unref(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_unref)

/* The size of a list or map; 0 for anything else, and for NULL. */
size_t node_length(const Node *node);
const Node *node_item(const Node *node, size_t index);
const char *node_key(const Node *map, size_t index);

/* The value of `key`; NULL if it is absent or null, or if `map` is not a map. */
const Node *node_get(const Node *map, const char *key);

/* Sets `error` to "file:line: …" and returns false. */
bool node_error(const Node *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets `error` to "file:line: NAME must be WANTED, not …" and returns false. */
bool node_mismatch(const Node *node, const char *name, const char *wanted, GError **error);
