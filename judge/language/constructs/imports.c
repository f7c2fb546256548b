#include "language/constructs/imports.h"

#include "language/constructs/names.h"
#include "language/lexer/directive.h"

/* These bound the work on a source that is not what it seems. */
enum { MAX_IMPORT_TOKENS = 200, MAX_NAME_BYTES = 200 };

static bool is_within(const char *imported, const char *module)
{
    if (!imported || !g_str_has_prefix(imported, module)) {
        return false;
    }
    return strchr("./", imported[strlen(module)]) != NULL;
}

/* Appends the name, such as os.path, that begins at `index`. Returns the token after it. */
static size_t read_dotted(const Tokens *tokens, size_t index, GString *name)
{
    for (;; index += 2) {
        g_autofree char *part = tokens_text(tokens, index);
        g_string_append(name, part);
        if (!tokens_is(tokens, index + 1, ". ::") || name->len > MAX_NAME_BYTES) {
            return index + 1;
        }
        g_string_append_c(name, '.');
    }
}

/* As in `a.b as c, d`, where each name comes after `prefix`. */
static bool lists_module(const Tokens *tokens, size_t first, const char *prefix, const char *module)
{
    for (size_t index = first; index < first + MAX_IMPORT_TOKENS; index++) {
        g_autoptr(GString) name = g_string_new(prefix);
        index = read_dotted(tokens, index + tokens_is(tokens, index, "( static"), name);
        if (is_within(name->str, module)) {
            return true;
        }
        index += tokens_is(tokens, index, "as") ? 2 : 0;
        if (!tokens_is(tokens, index, ",")) {
            break;
        }
    }
    return false;
}

static bool python_imports(const Tokens *tokens, size_t index, const char *module)
{
    if (tokens_is(tokens, index, "from")) {
        g_autoptr(GString) package = g_string_new(NULL);
        size_t next = read_dotted(tokens, index + 1, package);
        g_string_append_c(package, '.');
        return tokens_is(tokens, next, "import") &&
               lists_module(tokens, next + 1, package->str, module);
    }
    if (tokens_is(tokens, index, "__import__ import_module")) {
        g_autofree char *name = tokens_string(tokens, index + 2);
        return is_within(name, module);
    }
    bool is_first = tokens_at(tokens, index).opens_line || tokens_is(tokens, index - 1, "; :");
    return is_first && tokens_is(tokens, index, "import") &&
           lists_module(tokens, index + 1, "", module);
}

static bool quotes_module(const Tokens *tokens, size_t index, const char *module)
{
    g_autofree char *name = tokens_string(tokens, index);
    bool has_scheme = name && g_str_has_prefix(name, "node:");
    return is_within(has_scheme ? name + strlen("node:") : name, module);
}

static bool imports_at(const CodeFile *file, size_t index, const char *module)
{
    const Tokens *tokens = file->tokens;
    switch (file->syntax) {
    case SYNTAX_PYTHON:
        return python_imports(tokens, index, module);
    case SYNTAX_C: {
        g_autofree char *header =
            directive_system_include(tokens, index) ?: directive_quoted_include(tokens, index);
        return is_within(header, module);
    }
    case SYNTAX_JAVASCRIPT:
        return tokens_is(tokens, index, "require import from") && !code_is_member(file, index) &&
               quotes_module(tokens, index + 1 + code_is_call(file, index), module);
    case SYNTAX_GO:
        return !file->scope_of[index] && !tokens_is(tokens, index - 1, "= , : {") &&
               !tokens_is(tokens, index + 1, ", :") && quotes_module(tokens, index, module);
    default:
        return tokens_is(tokens, index, "import use") &&
               lists_module(tokens, index + 1, "", module);
    }
}

void imports_find(const Code *code, const char *module, GArray *places)
{
    Syntax syntax = code->len > 0 ? ((const CodeFile *)code->pdata[0])->syntax : SYNTAX_UNKNOWN;
    if (syntax == SYNTAX_PYTHON && code_has_module(code, module)) {
        return;
    }
    for (size_t number = 0; number < code->len; number++) {
        const CodeFile *file = code->pdata[number];
        for (size_t index = 0; index < file->tokens->count; index++) {
            if (imports_at(file, index, module)) {
                code_add_place(places, file, index);
            }
        }
    }
    /* A class of Java may come with all its package, or be named in full. */
    if (syntax == SYNTAX_JAVA && places->len == 0) {
        g_auto(GStrv) parts = g_strsplit(module, ".", -1);
        names_find(code, parts, false, CERTAINTY_SURE, places);
    }
}
