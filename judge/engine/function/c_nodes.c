#include "engine/function/c_nodes.h"

#include "base/file.h"

FILE_EMBED(driver_node_types, "judge/engine/function/drivers/judge_node_types.h");
FILE_EMBED(driver_node_access, "judge/engine/function/drivers/judge_node_access.h");

typedef struct {
    TypeKind kind;
    const char *name;
    const char *in_macros;
    const char *fields[4];
} NodeType;

static const NodeType NODES[] = {
    {TYPE_LIST, "ListNode", "LIST", {"val", "next"}},
    {TYPE_TREE, "TreeNode", "TREE", {"val", "left", "right"}},
};

typedef enum { NODE_UNDEFINED, NODE_BY_TYPEDEF, NODE_BY_TAG } NodeDefinition;

static NodeDefinition find_in_tokens(const Tokens *tokens, const char *name)
{
    NodeDefinition found = NODE_UNDEFINED;
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (!tokens_is(tokens, index, name)) {
            continue;
        }
        bool is_tag = tokens_is(tokens, index - 1, "struct class");
        if (is_tag && tokens_is(tokens, index + 1, "{ : final")) {
            return NODE_BY_TAG;
        }
        /* `typedef struct ListNode ListNode;` names the driver's node as well as the author's. */
        bool names_tag = is_tag || tokens_is(tokens, index - 1, name);
        if (!names_tag && tokens_is(tokens, index + 1, "; , =")) {
            found = NODE_BY_TYPEDEF;
        }
    }
    return found;
}

/* In the author's file, or in a header that it names. */
static NodeDefinition find_definition(const FunctionCall *call, const Source *source,
                                      const char *name)
{
    const Tokens *own = call->outline->tokens;
    NodeDefinition found = find_in_tokens(own, name);
    for (size_t index = 0; found == NODE_UNDEFINED && index < source->files->len; index++) {
        const BundleFile *file = bundle_file(source->files, index);
        g_autofree char *base_name = g_path_get_basename(file->name);
        if (file_extension(base_name)[0] == 'h' && strstr(own->text, base_name)) {
            g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_C);
            found = find_in_tokens(tokens, name);
        }
    }
    return found;
}

/* Between the braces of `struct name {…}` or `typedef struct {…} name`; or else empty. */
static TokenRange find_body(const Tokens *tokens, const char *name)
{
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        size_t after = tokens_after(tokens, index);
        bool is_tagged =
            tokens_is(tokens, index - 1, name) && tokens_is(tokens, index - 2, "struct class");
        bool is_named_after = tokens_is(tokens, after, name) && tokens_is(tokens, after + 1, "; ,");
        if (tokens_is(tokens, index, "{") && (is_tagged || is_named_after)) {
            return tokens_inside(tokens, index);
        }
    }
    return (TokenRange){0};
}

bool c_nodes_check(const FunctionCall *call, GError **error)
{
    const Tokens *tokens = call->outline->tokens;
    for (const NodeType *node = NODES; node < NODES + G_N_ELEMENTS(NODES); node++) {
        if (!description_uses(call->description, node->kind)) {
            continue;
        }
        TokenRange body = find_body(tokens, node->name);
        for (const char *const *field = node->fields; *field; field++) {
            if (body.first < body.end && tokens_find(tokens, body, *field) == body.end) {
                return error_source(error, "uses a %s that has no field named %s", node->name,
                                    *field);
            }
        }
    }
    return true;
}

static bool has_nodes(const Description *description)
{
    return description_uses(description, TYPE_LIST) || description_uses(description, TYPE_TREE);
}

void c_nodes_write_types(const FunctionCall *call, const Source *source, GString *text)
{
    for (const NodeType *node = NODES; node < NODES + G_N_ELEMENTS(NODES); node++) {
        if (description_uses(call->description, node->kind) &&
            find_definition(call, source, node->name) == NODE_UNDEFINED) {
            g_string_append_printf(text, "#define JUDGE_DEFINES_%s\n", node->in_macros);
        }
    }
    if (has_nodes(call->description)) {
        g_string_append(text, driver_node_types);
    }
}

void c_nodes_write_access(const FunctionCall *call, const Source *source, GString *text)
{
    for (const NodeType *node = NODES; node < NODES + G_N_ELEMENTS(NODES); node++) {
        if (!description_uses(call->description, node->kind)) {
            continue;
        }
        NodeDefinition definition = find_definition(call, source, node->name);
        const char *before = definition == NODE_BY_TAG ? "struct " : "";
        if (call->in_namespace && definition != NODE_UNDEFINED) {
            before = AUTHOR_NAMESPACE "::";
        }
        g_string_append_printf(text, "#define JUDGE_%s_NODE %s%s\n", node->in_macros, before,
                               node->name);
    }
    if (has_nodes(call->description)) {
        g_string_append(text, driver_node_access);
    }
}
