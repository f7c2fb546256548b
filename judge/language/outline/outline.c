#include "language/outline/outline.h"

static void definition_clear(void *data)
{
    g_free(((Definition *)data)->name);
    g_free(((Definition *)data)->owner);
}

Outline *outline_new(const char *file_name, GBytes *content, Syntax syntax)
{
    Outline *outline = g_new0(Outline, 1);
    outline->file_name = g_strdup(file_name);
    outline->tokens = tokens_read_saved(content, syntax);
    outline->definitions = g_array_new(FALSE, TRUE, sizeof(Definition));
    g_array_set_clear_func(outline->definitions, definition_clear);
    outline->aliases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return outline;
}

void outline_free(Outline *outline)
{
    g_free(outline->file_name);
    tokens_free(outline->tokens);
    g_array_unref(outline->definitions);
    g_hash_table_unref(outline->aliases);
    g_free(outline);
}

Definition *outline_add(Outline *outline, size_t place, const char *owner, bool in_class)
{
    /* Each method holds a copy, so a huge name must not be kept whole. */
    enum { MAX_OWNER_BYTES = 200 };
    Definition definition = {
        .name = tokens_text(outline->tokens, place),
        .owner = owner ? g_strndup(owner, strnlen(owner, MAX_OWNER_BYTES)) : NULL,
        .in_class = in_class,
        .place = place,
    };
    g_array_append_val(outline->definitions, definition);
    return &g_array_index(outline->definitions, Definition, outline->definitions->len - 1);
}

const Definition *outline_definition(const Outline *outline, size_t index)
{
    return &g_array_index(outline->definitions, Definition, index);
}

const Definition *outline_find_main(const Outline *outline)
{
    bool is_c = tokens_syntax_of(outline->file_name) == SYNTAX_C;
    for (size_t index = 0; index < outline->definitions->len; index++) {
        const Definition *definition = outline_definition(outline, index);
        if (strcmp(definition->name, "main") == 0 && !(is_c && definition->owner)) {
            return definition;
        }
    }
    return NULL;
}

/* A comma between angle brackets belongs to a type. */
static size_t end_of_declaration(const Tokens *tokens, TokenRange rest)
{
    int angles = 0;
    size_t index = rest.first;
    for (; index < rest.end; index = tokens_after(tokens, index)) {
        if (tokens_is(tokens, index, "<")) {
            angles++;
        } else if (tokens_is(tokens, index, ">")) {
            angles--;
        }
        if (angles <= 0 && tokens_is(tokens, index, ", =")) {
            break;
        }
    }
    return MIN(index, rest.end);
}

GArray *outline_parameters(const Outline *outline, const Definition *definition)
{
    const Tokens *tokens = outline->tokens;
    GArray *parameters = g_array_new(FALSE, FALSE, sizeof(OutlineParameter));
    TokenRange rest = definition->parameters;
    if (rest.end == rest.first + 1 && tokens_is(tokens, rest.first, "void")) {
        return parameters;
    }
    while (rest.first < rest.end) {
        size_t end = end_of_declaration(tokens, rest);
        bool has_default = end < rest.end && tokens_is(tokens, end, "=");
        OutlineParameter parameter = {{rest.first, end},
                                      has_default || tokens_is(tokens, rest.first + 1, "?")};
        g_array_append_val(parameters, parameter);
        rest.first = tokens_find(tokens, (TokenRange){end, rest.end}, ",") + 1;
    }
    return parameters;
}

bool outline_only_calls(const Outline *outline)
{
    const Tokens *tokens = outline->tokens;
    for (size_t index = 0; outline->definitions->len == 0 && index < tokens->count; index++) {
        if (tokens_is(tokens, index, "(")) {
            return true;
        }
    }
    return false;
}
