#include "problem/description/description_yaml.h"

#include "base/pattern.h"
#include "base/yaml/setting.h"
#include "problem/description/kinds/bounds.h"
#include "problem/description/kinds/graph.h"
#include "problem/description/kinds/operations.h"
#include "problem/description/links.h"

enum { MAX_PARAMETERS = 16, MAX_METHODS = 32, MAX_CALLS = 1000 * 1000, DEFAULT_CALLS = 100 };

/* Of the numbers, or of the characters, in one parameter. */
#define MAX_CELLS 1e8

#define BOUND_KEYS                                                                              \
    "length", "range", "word_length", "nodes", "alphabet", "sorted", "distinct", "search_tree", \
        "columns", "vertices", "weights"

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
    if (!*type || (*type)->kind == TYPE_CALLS) {
        return node_mismatch(node, key, VALUE_TYPE_CHOICES, error);
    }
    return true;
}

static bool check_keys_apply(const Node *entry, const Parameter *parameter, GError **error)
{
    static const char *const KEYS[] = {BOUND_KEYS, NULL};
    for (const char *const *key = KEYS; *key; key++) {
        const Node *node = node_get(entry, *key);
        if (!node || operations_of(parameter)->takes_key(parameter->type, *key)) {
            continue;
        }
        if (parameter->graph != GRAPH_NONE) {
            return node_error(node, error, "%s does not apply to a graph", *key);
        }
        return node_error(node, error, "%s does not apply to the type %s", *key,
                          node_get(entry, "type")->text);
    }
    return true;
}

static bool read_bounds(const Node *entry, Parameter *parameter, GError **error)
{
    const ValueOperations *operations = operations_of(parameter);
    if (!check_keys_apply(entry, parameter, error) ||
        !operations->read_bounds(entry, parameter->type, parameter, error)) {
        return false;
    }
    if (operations->cell_bounds(parameter).most > MAX_CELLS) {
        return node_error(entry, error, "%s may be larger than the limit of %.0f values",
                          parameter->name, MAX_CELLS);
    }
    return true;
}

static bool read_graph_kind(const Node *entry, Parameter *parameter, GError **error)
{
    int choice = -1;
    if (!setting_choice(entry, "graph", GRAPH_KIND_NAMES, &choice, error)) {
        return false;
    }
    parameter->graph = choice + 1;
    return choice < 0 || parameter->type == value_type_parse("int[][]") ||
           node_error(entry, error, "a graph has the type int[][], with a row for each edge");
}

static bool read_parameter(const Node *entry, Description *description, size_t index,
                           GError **error)
{
    static const char *const KEYS[] = {"name", "type", "graph", BOUND_KEYS, NULL};
    Parameter *parameter = &g_array_index(description->parameters, Parameter, index);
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
    if (parameter->type->kind == TYPE_VOID || parameter->type->kind == TYPE_ROWS) {
        return node_error(type, error, "only an output may have the type %s", type->text);
    }
    /* The arguments of a call are drawn one by one, so none can follow another. */
    bool may_link = !description->owner;
    return read_graph_kind(entry, parameter, error) &&
           (!may_link || links_read(entry, description, index, error)) &&
           read_bounds(entry, parameter, error) && links_check(entry, description, index, error);
}

static bool read_parameters(const Node *input, Description *description, GError **error)
{
    if (!input) {
        return true;
    }
    if (input->kind != NODE_LIST || node_length(input) < 1 || node_length(input) > MAX_PARAMETERS) {
        return node_error(input, error,
                          "input must be a list of 1 to %d entries, each after a dash",
                          MAX_PARAMETERS);
    }
    g_array_set_size(description->parameters, node_length(input));
    for (size_t index = 0; index < node_length(input); index++) {
        const Parameter *parameter = description_parameter(description, index);
        if (!read_parameter(node_item(input, index), description, index, error)) {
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

static bool is_array_of_nodes(const ValueType *type)
{
    return type->kind == TYPE_ARRAY && type->element->element;
}

static bool read_output(const Node *output, Description *description, GError **error)
{
    if (!output) {
        return true;
    }
    if (!read_type(output, "output", &description->output, error)) {
        return false;
    }
    if (is_array_of_nodes(description->output)) {
        return node_error(output, error, "only an input may have the type %s", output->text);
    }
    return true;
}

static bool read_changed(const Node *settings, Description *description, GError **error)
{
    const Node *changes = node_get(settings, "changes");
    if (!description->output || description->output->kind != TYPE_VOID) {
        return !changes || node_error(changes, error, "changes needs \"output: void\" too");
    }
    size_t found = 0;
    for (unsigned index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        bool can_change = parameter->type->element && !is_array_of_nodes(parameter->type);
        if (can_change && (!changes || g_strcmp0(changes->text, parameter->name) == 0)) {
            description->changed = index;
            found++;
        }
    }
    if (found == 1) {
        return true;
    }
    if (changes) {
        return node_mismatch(changes, "changes",
                             "the name of an array, a grid, a ListNode or a TreeNode in input",
                             error);
    }
    return node_error(node_get(settings, "output"), error, "a void function needs %s",
                      found > 0 ? "\"changes: NAME\", to say which input holds its result"
                                : "an array, a grid, a ListNode or a TreeNode to change");
}

/* Fails at the first of `keys` that `settings` has. */
static bool refuse_keys(const Node *settings, const char *const *keys, const char *why,
                        GError **error)
{
    for (; *keys; keys++) {
        if (node_get(settings, *keys)) {
            return node_error(node_get(settings, *keys), error, "%s %s", *keys, why);
        }
    }
    return true;
}

static bool read_function(const Node *settings, Description *description, GError **error)
{
    static const char *const CLASS_KEYS[] = {"methods", "calls", NULL};
    const Node *function = node_get(settings, "function");
    const Node *input = node_get(settings, "input");
    const Node *output = node_get(settings, "output");
    if (!refuse_keys(settings, CLASS_KEYS, "needs \"class\" too", error)) {
        return false;
    }
    if (function && (!input || !output)) {
        return node_error(function, error, "a function needs \"%s\" too",
                          input ? "output" : "input");
    }
    if (output && !input) {
        return node_error(output, error, "output needs \"input\" too");
    }
    if (function && !read_name(function, "function", &description->function, error)) {
        return false;
    }
    return read_parameters(input, description, error) && read_output(output, description, error) &&
           read_changed(settings, description, error);
}

static bool read_item_counts(const Node *entry, Description *method, GError **error)
{
    static const Range ITEMS = {0, 1000, "a number of items"};
    if (!setting_count(entry, "adds", ITEMS, &method->adds, error) ||
        !setting_count(entry, "removes", ITEMS, &method->removes, error)) {
        return false;
    }
    method->needs = method->removes;
    Range needed = {method->removes, ITEMS.most, ITEMS.wanted};
    return setting_count(entry, "needs", needed, &method->needs, error);
}

static bool read_method(const Node *entry, Description *method, GError **error)
{
    static const char *const KEYS[] = {"name", "input", "output", "adds", "removes", "needs", NULL};
    const Node *name = node_get(entry, "name");
    if (!name) {
        return node_mismatch(entry, "each entry of methods",
                             "a map, such as {name: pop, output: int}", error);
    }
    method->output = value_type_parse("void");
    return setting_check_keys(entry, KEYS, error) &&
           read_name(name, "name", &method->function, error) &&
           read_parameters(node_get(entry, "input"), method, error) &&
           read_output(node_get(entry, "output"), method, error) &&
           read_item_counts(entry, method, error);
}

/* `method` is the last that the class has so far. */
static bool check_method(const Node *entry, const Description *method, GError **error)
{
    const Description *class = method->owner;
    for (size_t earlier = 0; earlier < class->members->len - 1; earlier++) {
        if (strcmp(description_member(class, earlier)->function, method->function) == 0) {
            return node_error(entry, error, "the class already has the name %s", method->function);
        }
    }
    long double cells = 0;
    for (size_t index = 0; index < method->parameters->len; index++) {
        const Parameter *parameter = description_parameter(method, index);
        cells += operations_of(parameter)->cell_bounds(parameter).most;
    }
    const Parameter *calls = description_parameter(class, class->parameters->len - 1);
    if (cells * calls->length.most > MAX_CELLS) {
        return node_error(entry, error,
                          "the calls to %s may be larger than the limit of %.0f values",
                          method->function, MAX_CELLS);
    }
    return true;
}

/* Without these, a method could never be called, or every answer would be the same. */
static bool check_methods_together(const Node *methods, const Description *class, GError **error)
{
    bool can_start = false;
    bool can_grow = false;
    bool needs_items = false;
    bool has_result = false;
    for (size_t index = FIRST_METHOD; index < class->members->len; index++) {
        const Description *method = description_member(class, index);
        can_start |= method->needs == 0;
        can_grow |= method->needs == 0 && method->adds > 0;
        needs_items |= method->needs > 0;
        has_result |= method->output->kind != TYPE_VOID;
    }
    if (!can_start || (needs_items && !can_grow)) {
        return node_error(methods, error,
                          "an object starts with no items, so some method must have \"adds\", "
                          "and neither \"needs\" nor \"removes\"");
    }
    if (!has_result) {
        return node_error(methods, error, "some method must have an output, or nothing is checked");
    }
    return true;
}

static bool read_methods(const Node *methods, Description *class, GError **error)
{
    size_t count = node_length(methods);
    if (methods->kind != NODE_LIST || count < 1 || count > MAX_METHODS) {
        return node_error(methods, error,
                          "methods must be a list of 1 to %d entries, each after a dash",
                          MAX_METHODS);
    }
    for (size_t index = 0; index < count; index++) {
        const Node *entry = node_item(methods, index);
        Description *method = description_add_method(class);
        if (!read_method(entry, method, error) || !check_method(entry, method, error)) {
            return false;
        }
    }
    return check_methods_together(methods, class, error);
}

static bool read_class(const Node *settings, Description *class, GError **error)
{
    static const char *const FUNCTION_KEYS[] = {"function", "output", "changes", NULL};
    const Node *name = node_get(settings, "class");
    const Node *methods = node_get(settings, "methods");
    if (!methods) {
        return node_error(name, error, "a class needs \"methods\" too");
    }
    if (!refuse_keys(settings, FUNCTION_KEYS, "does not go with \"class\"", error) ||
        !read_name(name, "class", &class->function, error) ||
        !read_parameters(node_get(settings, "input"), class, error)) {
        return false;
    }
    Parameter calls = {.type = value_type_parse("calls"), .length = {1, DEFAULT_CALLS}};
    if (node_get(settings, "calls") &&
        !bounds_read_integers(settings, "calls", (Interval){1, MAX_CALLS}, &calls.length, error)) {
        return false;
    }
    calls.name = g_strdup("calls");
    g_array_append_val(class->parameters, calls);
    class->output = value_type_parse("void");
    description_add_constructor(class);
    return read_methods(methods, class, error);
}

/* A bare word cannot be empty or hold a space, and among other results it could pass for null. */
static bool needs_quotes(const Description *description)
{
    for (size_t index = 0; index < description->parameters->len; index++) {
        const Parameter *parameter = description_parameter(description, index);
        if (value_type_scalar(parameter->type)->kind == TYPE_STRING &&
            (parameter->word_length.least == 0 || strchr(parameter->alphabet, ' '))) {
            return true;
        }
    }
    return description->members || description_uses(description, TYPE_TEXT);
}

static void quote_strings(Description *description)
{
    description->output = value_type_quoted(description->output);
    for (size_t index = 0; index < description->parameters->len; index++) {
        Parameter *parameter = &g_array_index(description->parameters, Parameter, index);
        parameter->type = value_type_quoted(parameter->type);
    }
    for (size_t index = 0; description->members && index < description->members->len; index++) {
        quote_strings(description->members->pdata[index]);
    }
}

bool description_read(const Node *settings, Description **description, GError **error)
{
    g_autoptr(Description) read = description_new();
    bool is_class = node_get(settings, "class") != NULL;
    if (is_class ? !read_class(settings, read, error) : !read_function(settings, read, error)) {
        return false;
    }
    if (needs_quotes(read)) {
        quote_strings(read);
    }
    if (read->parameters->len > 0) {
        *description = g_steal_pointer(&read);
    }
    return true;
}
