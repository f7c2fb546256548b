#include "base/yaml/node.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "base/yaml/settings_name.h"

#include <yaml.h>

enum {
    MAX_DEPTH = 64,
    MAX_WEIGHT = 1000 * 1000,
    MAX_EXPANDED_MIB = 64,
    QUOTED_CHARS = 40,
};

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *file;
    GHashTable *anchors;
} YamlReader;

static void node_clear(void *data)
{
    Node *node = data;
    g_ref_string_release((char *)node->file);
    g_free(node->text);
    g_clear_pointer(&node->by_key, g_hash_table_unref);
    g_clear_pointer(&node->items, g_ptr_array_unref);
    g_clear_pointer(&node->keys, g_ptr_array_unref);
}

Node *node_ref(const Node *node)
{
    return g_atomic_rc_box_acquire((Node *)node);
}

void node_unref(Node *node)
{
    g_atomic_rc_box_release_full(node, node_clear);
}

/* `file` is a GRefString, which all the nodes of a file share. */
static Node *node_new(NodeKind kind, const char *file, int line)
{
    Node *node = g_atomic_rc_box_new0(Node);
    *node =
        (Node){.kind = kind, .file = g_ref_string_acquire((char *)file), .line = line, .weight = 1};
    if (kind == NODE_LIST || kind == NODE_MAP) {
        node->items = g_ptr_array_new_with_free_func((GDestroyNotify)node_unref);
    }
    if (kind == NODE_MAP) {
        node->keys = g_ptr_array_new_with_free_func((GDestroyNotify)node_unref);
        node->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    }
    return node;
}

static int event_line(const YamlReader *reader)
{
    return (int)reader->event.start_mark.line + 1;
}

static const char *likely_fix(const yaml_parser_t *parser)
{
    const char *text = (const char *)parser->input.string.start;
    if (parser->buffer.pointer && *parser->buffer.pointer == '\t') {
        return "; indent with spaces, not tabs";
    }
    if (g_strstr_len(text, (const char *)parser->input.string.end - text, "\u00a0")) {
        return "; the file has no-break spaces, as from a web page: retype them";
    }
    return "";
}

static bool advance(YamlReader *reader, GError **error)
{
    yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(parser, &reader->event)) {
        return true;
    }
    if (parser->error == YAML_READER_ERROR) {
        return error_input(error, "%s: byte %zu: %s; save the file as UTF-8 text", reader->file,
                           parser->problem_offset + 1, parser->problem);
    }
    return error_input(error, "%s:%zu: not valid YAML: %s%s%s%s", reader->file,
                       parser->problem_mark.line + 1, parser->problem, parser->context ? " " : "",
                       parser->context ? parser->context : "", likely_fix(parser));
}

static Node *read_scalar(const YamlReader *reader)
{
    static const char *const NULLS[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *text = (const char *)reader->event.data.scalar.value;
    bool null = reader->event.data.scalar.plain_implicit && g_strv_contains(NULLS, text);
    Node *node = node_new(null ? NODE_NULL : NODE_TEXT, reader->file, event_line(reader));
    node->text = g_strdup(text);
    node->bytes = strlen(text);
    node->is_quoted = !reader->event.data.scalar.plain_implicit;
    return node;
}

static void add_item(Node *parent, const Node *key, const Node *value)
{
    g_ptr_array_add(parent->items, node_ref(value));
    if (key) {
        g_ptr_array_add(parent->keys, node_ref(key));
        g_hash_table_insert(parent->by_key, key->text, (Node *)value);
    }
}

static bool can_merge(const Node *defaults)
{
    for (size_t index = 0; defaults->kind == NODE_LIST && index < node_length(defaults); index++) {
        if (node_item(defaults, index)->kind != NODE_MAP) {
            return false;
        }
    }
    return defaults->items != NULL;
}

/* Applies `<<: *defaults`. The map's own keys win wherever they stand. */
static void merge(Node *map, const Node *defaults)
{
    for (size_t index = 0; index < node_length(defaults); index++) {
        if (defaults->kind == NODE_LIST) {
            merge(map, node_item(defaults, index));
        } else if (!g_hash_table_contains(map->by_key, node_key(defaults, index))) {
            add_item(map, defaults->keys->pdata[index], node_item(defaults, index));
        }
    }
}

static Node *read_node(YamlReader *reader, int depth, GError **error);

static Node *read_key(YamlReader *reader, const Node *map, int depth, GError **error)
{
    g_autoptr(Node) key = read_node(reader, depth, error);
    if (!key) {
        return NULL;
    }
    if (!key->text) {
        node_mismatch(key, "a key", "text", error);
        return NULL;
    }
    if (g_hash_table_contains(map->by_key, key->text)) {
        node_error(key, error, "the key \"%s\" is given twice", key->text);
        return NULL;
    }
    return advance(reader, error) ? g_steal_pointer(&key) : NULL;
}

static bool read_member(YamlReader *reader, Node *parent, Node **defaults, int depth,
                        GError **error)
{
    g_autoptr(Node) key = NULL;
    if (parent->kind == NODE_MAP) {
        key = read_key(reader, parent, depth, error);
        if (!key) {
            return false;
        }
    }
    g_autoptr(Node) value = read_node(reader, depth, error);
    if (!value) {
        return false;
    }
    parent->weight += value->weight;
    if (parent->weight > MAX_WEIGHT) {
        return node_error(parent, error, "expands to more than %d values", MAX_WEIGHT);
    }
    parent->bytes += value->bytes + (key ? key->bytes : 0);
    if (parent->bytes > (size_t)MAX_EXPANDED_MIB << 20) {
        return node_error(parent, error, "expands to more than %d MiB", MAX_EXPANDED_MIB);
    }
    if (!key || strcmp(key->text, "<<") != 0) {
        add_item(parent, key, value);
        return true;
    }
    if (*defaults || !can_merge(value)) {
        return node_error(key, error, "<< must be given once, with a map or a list of maps");
    }
    *defaults = g_steal_pointer(&value);
    return true;
}

static Node *read_collection(YamlReader *reader, NodeKind kind, int depth, GError **error)
{
    g_autoptr(Node) node = node_new(kind, reader->file, event_line(reader));
    g_autoptr(Node) defaults = NULL;
    if (depth >= MAX_DEPTH) {
        node_error(node, error, "nested more than %d levels deep", MAX_DEPTH);
        return NULL;
    }
    while (advance(reader, error)) {
        yaml_event_type_t type = reader->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT) {
            merge(node, defaults);
            return g_steal_pointer(&node);
        }
        if (!read_member(reader, node, &defaults, depth + 1, error)) {
            break;
        }
    }
    return NULL;
}

static int height(const Node *node)
{
    int tallest = 0;
    for (size_t index = 0; index < node_length(node); index++) {
        int below = height(node_item(node, index));
        tallest = MAX(tallest, below);
    }
    return tallest + (node->items != NULL);
}

static Node *read_alias(const YamlReader *reader, int depth, GError **error)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Node *node = g_hash_table_lookup(reader->anchors, name);
    if (!node) {
        error_input(error, "%s:%d: *%s names no earlier anchor; put text like this in quotes",
                    reader->file, event_line(reader), name);
        return NULL;
    }
    if (depth + height(node) > MAX_DEPTH) {
        error_input(error, "%s:%d: nested more than %d levels deep", reader->file,
                    event_line(reader), MAX_DEPTH);
        return NULL;
    }
    return node_ref(node);
}

static Node *read_node(YamlReader *reader, int depth, GError **error)
{
    const yaml_event_t *event = &reader->event;
    g_autofree char *anchor = NULL;
    Node *node = NULL;
    if (event->type == YAML_ALIAS_EVENT) {
        node = read_alias(reader, depth, error);
    } else if (event->type == YAML_SCALAR_EVENT) {
        anchor = g_strdup((const char *)event->data.scalar.anchor);
        node = read_scalar(reader);
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = g_strdup((const char *)event->data.sequence_start.anchor);
        node = read_collection(reader, NODE_LIST, depth, error);
    } else {
        anchor = g_strdup((const char *)event->data.mapping_start.anchor);
        node = read_collection(reader, NODE_MAP, depth, error);
    }
    if (node && anchor) {
        g_hash_table_insert(reader->anchors, g_steal_pointer(&anchor), node_ref(node));
    }
    return node;
}

/* Skips the marks around documents, and stops at a value or at the end of the file. */
static bool advance_to_value(YamlReader *reader, GError **error)
{
    while (advance(reader, error)) {
        yaml_event_type_t type = reader->event.type;
        bool empty = type == YAML_SCALAR_EVENT && reader->event.data.scalar.length == 0;
        if (type != YAML_STREAM_START_EVENT && type != YAML_DOCUMENT_START_EVENT &&
            type != YAML_DOCUMENT_END_EVENT && !empty) {
            return true;
        }
    }
    return false;
}

static Node *read_document(YamlReader *reader, GError **error)
{
    if (!advance_to_value(reader, error)) {
        return NULL;
    }
    if (reader->event.type == YAML_STREAM_END_EVENT) {
        return node_new(NODE_NULL, reader->file, 1);
    }
    g_autoptr(Node) root = read_node(reader, 0, error);
    if (!root || !advance_to_value(reader, error)) {
        return NULL;
    }
    if (reader->event.type != YAML_STREAM_END_EVENT) {
        error_input(error, "%s:%d: a second YAML document begins here; remove the --- above it",
                    reader->file, event_line(reader));
        return NULL;
    }
    return g_steal_pointer(&root);
}

Node *node_parse(const char *name, const char *text, size_t length, GError **error)
{
    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)node_unref);
    g_autoptr(GRefString) file = g_ref_string_new(name);
    YamlReader reader = {.file = file, .anchors = anchors};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)(text ? text : ""), length);
    Node *root = read_document(&reader, error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}

static void write_joined_pair(const PatternMatch *match, GString *result, void *data G_GNUC_UNUSED)
{
    g_autofree char *high = pattern_match_group(match, 1);
    g_autofree char *low = pattern_match_group(match, 2);
    guint64 offset = ((g_ascii_strtoull(high, NULL, 16) & 0x3ff) << 10) |
                     (g_ascii_strtoull(low, NULL, 16) & 0x3ff);
    g_string_append_printf(result, "\\U%08X", (unsigned)(0x10000 + offset));
}

/* JSON is YAML, but for tabs, and for escaping a character such as an emoji in two halves. */
static GBytes *json_as_yaml(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    if (size == 0 || memchr(data, '\0', size)) {
        return g_bytes_ref(content);
    }
    g_autofree char *json = g_strdelimit(g_strndup(data, size), "\t", ' ');
    g_autoptr(Pattern) pair = pattern_compile("\\\\\\\\(*SKIP)(*FAIL)|\\\\u([dD][89abAB][[:xdigit:]"
                                              "]{2})\\\\u([dD][c-fC-F][[:xdigit:]]{2})",
                                              PATTERN_BYTES, NULL);
    char *yaml = pattern_replace_with(pair, json, write_joined_pair, NULL);
    return g_bytes_new_take(yaml, strlen(yaml));
}

Node *node_parse_map(const char *name, GBytes *content, GError **error)
{
    g_autoptr(GBytes) yaml =
        g_str_has_suffix(name, ".json") ? json_as_yaml(content) : g_bytes_ref(content);
    g_autoptr(Node) root =
        node_parse(name, g_bytes_get_data(yaml, NULL), g_bytes_get_size(yaml), error);
    if (root && root->kind == NODE_NULL) {
        return node_new(NODE_MAP, root->file, 1);
    }
    if (root && root->kind != NODE_MAP) {
        node_mismatch(root, "the file", "lines of \"key: value\"", error);
        return NULL;
    }
    return g_steal_pointer(&root);
}

Node *node_read_map(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        g_autoptr(GRefString) file = g_ref_string_new(path);
        return node_new(NODE_MAP, file, 1);
    }
    g_autoptr(GBytes) content = file_read(path, NODE_MAX_BYTES, error);
    return content ? node_parse_map(path, content, error) : NULL;
}

Node *node_load_map(const char *path, GError **error)
{
    return settings_name_check(path, error) ? node_read_map(path, error) : NULL;
}

size_t node_length(const Node *node)
{
    return node && node->items ? node->items->len : 0;
}

const Node *node_item(const Node *node, size_t index)
{
    return node->items->pdata[index];
}

const char *node_key(const Node *map, size_t index)
{
    return ((const Node *)map->keys->pdata[index])->text;
}

const Node *node_get(const Node *map, const char *key)
{
    const Node *value = map && map->by_key ? g_hash_table_lookup(map->by_key, key) : NULL;
    return value && value->kind != NODE_NULL ? value : NULL;
}

bool node_error(const Node *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_input(error, "%s:%d: %s", node->file, node->line, cause);
}

bool node_mismatch(const Node *node, const char *name, const char *wanted, GError **error)
{
    static const char *const KINDS[] = {"empty", "text", "a list", "a map"};
    g_autofree char *found = node->kind == NODE_TEXT && node->text
                                 ? text_quote(node->text, strlen(node->text), QUOTED_CHARS)
                                 : g_strdup(KINDS[node->kind]);
    return node_error(node, error, "%s must be %s, not %s", name, wanted, found);
}
