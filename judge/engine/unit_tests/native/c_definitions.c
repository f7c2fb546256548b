#include "engine/unit_tests/native/c_definitions.h"

#include "engine/unit_tests/native/declarations.h"
#include "language/lexer/directive.h"

/* A declaration with one of these acts on tests that do not name it. */
#define IMPLICIT "main setUp tearDown PrintTo operator namespace AddGlobalTestEnvironment"

/* The token that names what it declares; or else its end. */
static size_t find_name(const Tokens *tokens, TokenRange range)
{
    TokenRange rest = range;
    if (tokens_is(tokens, range.first, "template")) {
        rest.first = tokens_find(tokens, range, ">") + 1;
    }
    size_t after = tokens_find(tokens, rest, "= ; ( [ {");
    size_t keyword =
        tokens_find(tokens, (TokenRange){rest.first, after}, "struct class union enum");
    if (keyword < after && tokens_is(tokens, after, "{")) {
        rest.first = tokens_after(tokens, after);
        if (tokens_is(tokens, rest.first, ";")) {
            return tokens_is(tokens, keyword, "enum") ? range.end : keyword + 1;
        }
        after = tokens_find(tokens, rest, "= ; [");
    }
    bool is_macro_call = after == range.first + 1;
    if (is_macro_call || after == range.end ||
        (tokens_is(tokens, after, "(") && tokens_is(tokens, after + 1, "*"))) {
        return range.end;
    }
    return tokens_is(tokens, after - 2, "::") ? after - 3 : after - 1;
}

static void add_declaration(GArray *definitions, const Tokens *tokens, TokenRange range)
{
    size_t name = find_name(tokens, range);
    if (name == range.end || !tokens_is_word(tokens, name) ||
        tokens_find(tokens, range, IMPLICIT) < range.end ||
        tokens_find(tokens, range, "enum") < name) {
        return;
    }
    SourceDefinition *added = source_definitions_add(definitions, tokens, range, name);
    source_definition_add_declarators(added, tokens);
    size_t keyword = tokens_find(tokens, range, "struct union");
    if (keyword < name && tokens_is(tokens, keyword + 2, "{")) {
        g_ptr_array_add(added->names, tokens_text(tokens, keyword + 1));
    }
    added->is_shared = tokens_find(tokens, range, "static constexpr typedef using class") > name &&
                       !tokens_is(tokens, name - 1, "struct");
}

/* One before an #include may be meant for that file. */
static void add_macros(GArray *definitions, const Tokens *tokens)
{
    for (size_t at = tokens->count; at-- > 0;) {
        g_autoptr(Tokens) words = tokens_read_directive(tokens, at);
        if (words && tokens_is(words, 0, "include")) {
            return;
        }
        char *name = directive_defined_macro(tokens, at);
        if (name) {
            SourceDefinition *added =
                source_definitions_add(definitions, tokens, (TokenRange){at, at + 1}, at);
            g_ptr_array_set_size(added->names, 0);
            g_ptr_array_add(added->names, name);
        }
    }
}

GArray *c_definitions_list(const Tokens *tokens)
{
    GArray *definitions = source_definitions_new();
    g_autoptr(GArray) declarations = declarations_list(tokens);
    size_t outer_first = tokens->count;
    for (size_t index = declarations->len; index-- > 0;) {
        TokenRange range = g_array_index(declarations, CDeclaration, index).tokens;
        if (range.first < outer_first) {
            outer_first = range.first;
            add_declaration(definitions, tokens, range);
        }
    }
    add_macros(definitions, tokens);
    return definitions;
}
