#include "engine/function/go_source.h"

#include "engine/function/driver.h"

/*
 * The packages that need no import. A local variable may have a package's name, and an import
 * that is not used is an error, so one member of each is mentioned.
 */
static const struct {
    const char *path;
    const char *member;
} PACKAGES[] = {
    {"bytes", "Equal"},
    {"cmp", "Less[int]"},
    {"container/heap", "Init"},
    {"container/list", "New"},
    {"container/ring", "New"},
    {"errors", "New"},
    {"fmt", "Sprint"},
    {"maps", "Clone[map[int]int]"},
    {"math", "Abs"},
    {"math/big", "NewInt"},
    {"math/bits", "Len"},
    {"math/rand", "Int"},
    {"os", "Exit"},
    {"regexp", "Compile"},
    {"slices", "Clone[[]int]"},
    {"sort", "Ints"},
    {"strconv", "Itoa"},
    {"strings", "Join"},
    {"unicode", "IsDigit"},
    {"unicode/utf8", "Valid"},
};

static bool names(const Tokens *tokens, size_t index, const char *name)
{
    return tokens_is(tokens, index, name) && !tokens_is(tokens, index + 1, ".");
}

/* In `var ( a, b = 1, 2 )` and the like. */
static bool group_declares(const Tokens *tokens, TokenRange group, const char *name)
{
    for (size_t index = group.first; index < group.end; index = tokens_after(tokens, index)) {
        bool begins = tokens_at(tokens, index).opens_line || tokens_is(tokens, index - 1, "( ; ,");
        if (begins && names(tokens, index, name)) {
            return true;
        }
    }
    return false;
}

bool go_source_declares(const Outline *outline, const char *name)
{
    const Tokens *tokens = outline->tokens;
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (tokens_is(tokens, index, "func type var const import ,") &&
            names(tokens, index + 1, name)) {
            return true;
        }
        if (tokens_is(tokens, index, "type var const import") &&
            tokens_is(tokens, index + 1, "(") &&
            group_declares(tokens, tokens_inside(tokens, index + 1), name)) {
            return true;
        }
    }
    return false;
}

/* Imports come before any other declaration. */
static bool imports(const Tokens *tokens, const char *name)
{
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is(tokens, index, "func type var const")) {
            break;
        }
        g_autofree char *path = tokens_string(tokens, index);
        g_autofree char *last = path ? g_path_get_basename(path) : NULL;
        if (g_strcmp0(last, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool uses_member_of(const Tokens *tokens, const char *name)
{
    for (size_t index = 0; index + 2 < tokens->count; index++) {
        if (tokens_is(tokens, index, name) && tokens_is(tokens, index + 1, ".") &&
            !tokens_is(tokens, index - 1, ".") &&
            g_ascii_isupper(tokens->text[tokens_at(tokens, index + 2).offset])) {
            return true;
        }
    }
    return false;
}

GString *go_source_complete(const Outline *outline)
{
    const Tokens *tokens = outline->tokens;
    GString *text = driver_without_main(outline);
    g_autoptr(GString) head = g_string_new("main");
    for (size_t index = 0; index < G_N_ELEMENTS(PACKAGES); index++) {
        g_autofree char *name = g_path_get_basename(PACKAGES[index].path);
        if (!uses_member_of(tokens, name) || imports(tokens, name) ||
            go_source_declares(outline, name)) {
            continue;
        }
        g_string_append_printf(head, "; import \"%s\"", PACKAGES[index].path);
        /* After a bracket that is left open, this would be blamed for it. */
        if (tokens->balanced) {
            g_string_append_printf(text, "\nvar _ = %s.%s", name, PACKAGES[index].member);
        }
    }
    if (tokens_is(tokens, 0, "package") && tokens_is_word(tokens, 1)) {
        Token name = tokens_at(tokens, 1);
        g_string_erase(text, name.offset, name.length);
        return g_string_insert(text, name.offset, head->str);
    }
    /* The comment tells the compiler that the author's first column comes next. */
    g_autofree char *clause = g_strdup_printf("package %s; /*line :1:1*/", head->str);
    return g_string_prepend(text, clause);
}
