#include "base/yaml/yaml_writer.h"

#include "base/json.h"
#include "base/pattern.h"

#include <math.h>
#include <yaml.h>

/* YAML 1.1 reads "1e-06" as text: its numbers need a point. */
static char *format_scalar(json_t *value)
{
    if (json_is_string(value)) {
        return g_strdup(json_string_value(value));
    }
    if (json_is_real(value)) {
        bool is_small = fabs(json_real_value(value)) < 1e-4;
        return g_strdup_printf(is_small ? "%.15e" : "%.15g", json_real_value(value));
    }
    if (json_is_integer(value)) {
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    }
    return g_strdup(json_is_true(value) ? "true" : "false");
}

static int add_scalar(yaml_document_t *document, const char *text, bool is_text)
{
    bool is_ambiguous =
        pattern_matches("^([^a-z]|(y|n|yes|no|on|off|true|false|null|)$)", PATTERN_CASELESS, text);
    yaml_scalar_style_t style = YAML_ANY_SCALAR_STYLE;
    if (is_text && is_ambiguous) {
        style = YAML_SINGLE_QUOTED_SCALAR_STYLE;
    }
    return yaml_document_add_scalar(document, NULL, (yaml_char_t *)text, -1, style);
}

static int add_value(yaml_document_t *document, json_t *value)
{
    json_t *item = NULL;
    if (json_is_object(value)) {
        int map = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
        const char *key = NULL;
        json_object_foreach (value, key, item) {
            int name = add_scalar(document, key, true);
            yaml_document_append_mapping_pair(document, map, name, add_value(document, item));
        }
        return map;
    }
    if (json_is_array(value)) {
        int list = yaml_document_add_sequence(document, NULL, YAML_FLOW_SEQUENCE_STYLE);
        for (size_t index = 0; index < json_array_size(value); index++) {
            item = json_array_get(value, index);
            yaml_document_append_sequence_item(document, list, add_value(document, item));
        }
        return list;
    }
    g_autofree char *text = format_scalar(value);
    return add_scalar(document, text, json_is_string(value));
}

static int append_output(void *out, unsigned char *bytes, size_t size)
{
    g_byte_array_append(out, bytes, size);
    return 1;
}

GBytes *yaml_writer_emit(json_t *document)
{
    GByteArray *out = g_byte_array_new();
    yaml_document_t tree;
    yaml_document_initialize(&tree, NULL, NULL, NULL, 1, 1);
    add_value(&tree, document);
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_output, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &tree);
    yaml_emitter_delete(&emitter);
    return g_byte_array_free_to_bytes(out);
}

json_t *yaml_writer_number(double number)
{
    /* NULL leaves the key out. */
    return isfinite(number) ? json_from_number(number) : NULL;
}

json_t *yaml_writer_words(char *const *words)
{
    json_t *list = json_array();
    for (; words && *words; words++) {
        json_array_append_new(list, json_string(*words));
    }
    return list;
}

json_t *yaml_writer_node(const Node *node)
{
    if (!node || node->kind == NODE_NULL) {
        return NULL;
    }
    if (node->kind == NODE_TEXT) {
        return json_string(node->text);
    }
    json_t *copy = node->kind == NODE_MAP ? json_object() : json_array();
    for (size_t index = 0; index < node_length(node); index++) {
        json_t *item = yaml_writer_node(node_item(node, index));
        if (node->kind == NODE_MAP) {
            json_object_set_new(copy, node_key(node, index), item);
        } else {
            json_array_append_new(copy, item);
        }
    }
    return copy;
}
