#include "problem/description/description.h"

#include "base/pattern.h"
#include "base/yaml/setting.h"
#include "problem/description/kinds/operations.h"

enum { MAX_PARAMETERS = 16 };

/* Of the numbers, or of the characters, in one parameter. */
#define MAX_CELLS 1e8

#define BOUND_KEYS "length", "range", "word_length", "alphabet", "sorted", "distinct"

const Parameter *description_parameter(const Description *description, size_t index)
{
    return &g_array_index(description->parameters, Parameter, index);
}

static void parameter_clear(void *data)
{
    g_free(((Parameter *)data)->name);
    g_free(((Parameter *)data)->alphabet);
}

Description *description_new(void)
{
    Description *description = g_new0(Description, 1);
    description->parameters = g_array_new(FALSE, TRUE, sizeof(Parameter));
    g_array_set_clear_func(description->parameters, parameter_clear);
    return description;
}

void description_free(Description *description)
{
    g_free(description->function);
    g_array_unref(description->parameters);
    g_free(description);
}

static bool read_name(const Node *node, const char *key, char **name, GError **error)
{
    if (!node->text || !pattern_matches("\\A[A-Za-z_]\\w{0,63}\\z", 0, node->text)) {
        return node_mismatch(node, key, "a name of letters, digits and _", error);
    }
    *name = g_strdup(node->text);
    return true;
}

static bool read_type(const Node *node, const char *key, const ValueType **type, GError **error)
{
    *type = value_type_parse(node->text);
    if (!*type) {
        return node_mismatch(node, key, VALUE_TYPE_CHOICES, error);
    }
    return true;
}

static bool check_keys_apply(const Node *entry, const ValueType *type, GError **error)
{
    static const char *const KEYS[] = {BOUND_KEYS, NULL};
    for (const char *const *key = KEYS; *key; key++) {
        const Node *node = node_get(entry, *key);
        if (node && !type->operations->takes_key(type, *key)) {
            return node_error(node, error, "%s does not apply to the type %s", *key,
                              node_get(entry, "type")->text);
        }
    }
    return true;
}

static bool read_bounds(const Node *entry, Parameter *parameter, GError **error)
{
    const ValueOperations *operations = operations_of(parameter);
    if (!check_keys_apply(entry, parameter->type, error) ||
        !operations->read_bounds(entry, parameter->type, parameter, error)) {
        return false;
    }
    if (operations->cell_bounds(parameter).most > MAX_CELLS) {
        return node_error(entry, error, "%s may be larger than the limit of %.0f values",
                          parameter->name, MAX_CELLS);
    }
    return true;
}

static bool read_parameter(const Node *entry, Parameter *parameter, GError **error)
{
    static const char *const KEYS[] = {"name", "type", BOUND_KEYS, NULL};
    if (entry->kind != NODE_MAP) {
        return node_mismatch(entry, "each entry of input", "a map, such as {name: n, type: int}",
                             error);
    }
    if (!setting_check_keys(entry, KEYS, error)) {
        return false;
    }
    const Node *name = node_get(entry, "name");
    const Node *type = node_get(entry, "type");
    if (!name || !type) {
        return node_error(entry, error, "each entry of input needs a name and a type");
    }
    if (!read_name(name, "name", &parameter->name, error) ||
        !read_type(type, "type", &parameter->type, error)) {
        return false;
    }
    return read_bounds(entry, parameter, error);
}

static bool read_parameters(const Node *input, Description *description, GError **error)
{
    if (input->kind != NODE_LIST || node_length(input) < 1 || node_length(input) > MAX_PARAMETERS) {
        return node_error(input, error,
                          "input must be a list of 1 to %d entries, each after a dash",
                          MAX_PARAMETERS);
    }
    g_array_set_size(description->parameters, node_length(input));
    for (size_t index = 0; index < node_length(input); index++) {
        Parameter *parameter = &g_array_index(description->parameters, Parameter, index);
        if (!read_parameter(node_item(input, index), parameter, error)) {
            return false;
        }
        for (size_t earlier = 0; earlier < index; earlier++) {
            if (strcmp(description_parameter(description, earlier)->name, parameter->name) == 0) {
                return node_error(node_item(input, index), error, "input has two entries named %s",
                                  parameter->name);
            }
        }
    }
    return true;
}

bool description_read(const Node *settings, Description **description, GError **error)
{
    const Node *function = node_get(settings, "function");
    const Node *input = node_get(settings, "input");
    const Node *output = node_get(settings, "output");
    if (function && (!input || !output)) {
        return node_error(function, error, "a function needs \"%s\" too",
                          input ? "output" : "input");
    }
    if (output && !input) {
        return node_error(output, error, "output needs \"input\" too");
    }
    if (!input) {
        return true;
    }
    g_autoptr(Description) read = description_new();
    if (function && !read_name(function, "function", &read->function, error)) {
        return false;
    }
    if (!read_parameters(input, read, error)) {
        return false;
    }
    if (output && !read_type(output, "output", &read->output, error)) {
        return false;
    }
    *description = g_steal_pointer(&read);
    return true;
}
