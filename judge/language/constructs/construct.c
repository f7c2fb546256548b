#include "language/constructs/construct.h"

#include "base/pattern.h"
#include "base/text.h"
#include "language/constructs/imports.h"
#include "language/constructs/names.h"
#include "language/constructs/recursion.h"

#define NAME "[A-Za-z_$][\\w$]*"

bool construct_parse(const char *text, Construct *construct)
{
    g_autoptr(Pattern) form = pattern_compile(
        "\\A(?:(?:import|#?include) +[<\"]?(?<module>[\\w.:/@+-]+)[>\"]?|"
        "(?<dot>\\.)(?<member>" NAME ")|(?<name>" NAME "(?:(?:\\.|::)" NAME ")*))(?:\\(\\))?\\z",
        0, NULL);
    g_autoptr(PatternMatch) match = pattern_find(form, text, -1);
    if (!match) {
        return false;
    }
    g_autofree char *module = pattern_match_named(match, "module");
    g_autofree char *member = pattern_match_named(match, "member");
    g_autofree char *name = pattern_match_named(match, "name");
    g_autoptr(GString) dotted = g_string_new(module ?: member ?: name);
    text_replace_all(dotted, "::", ".");
    *construct = (Construct){CONSTRUCT_NAME, g_strsplit(dotted->str, ".", module ? 1 : -1)};
    if (module) {
        construct->kind = CONSTRUCT_IMPORT;
    } else if (member) {
        construct->kind = CONSTRUCT_MEMBER;
    } else if (pattern_matches("^loops?$", PATTERN_CASELESS, text)) {
        construct->kind = CONSTRUCT_LOOP;
    } else if (g_ascii_strcasecmp(text, "recursion") == 0) {
        construct->kind = CONSTRUCT_RECURSION;
    }
    return true;
}

void construct_clear(Construct *construct)
{
    g_clear_pointer(&construct->parts, g_strfreev);
}

static bool is_loop(const CodeFile *file, size_t index)
{
    const Tokens *tokens = file->tokens;
    if (!tokens_is(tokens, index, "for while loop") || !code_is_keyword(file, index)) {
        return false;
    }
    /* Rust also has `impl Trait for Type`. */
    bool follows_type = tokens_is_word(tokens, index - 1) || tokens_is(tokens, index - 1, ">");
    return !(file->syntax == SYNTAX_RUST && tokens_is(tokens, index, "for") && follows_type);
}

static void find_loops(const Code *code, GArray *places)
{
    for (size_t number = 0; number < code->len; number++) {
        const CodeFile *file = code->pdata[number];
        for (size_t index = 0; index < file->tokens->count; index++) {
            if (is_loop(file, index)) {
                code_add_place(places, file, index);
            }
        }
    }
}

GArray *construct_find(const Construct *construct, const Code *code, Certainty certainty)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(CodePlace));
    switch (construct->kind) {
    case CONSTRUCT_NAME:
    case CONSTRUCT_MEMBER:
        names_find(code, construct->parts, construct->kind == CONSTRUCT_MEMBER, certainty, places);
        break;
    case CONSTRUCT_IMPORT:
        imports_find(code, construct->parts[0], places);
        break;
    case CONSTRUCT_LOOP:
        find_loops(code, places);
        break;
    case CONSTRUCT_RECURSION:
        recursion_find(code, certainty, places);
        break;
    }
    return places;
}
