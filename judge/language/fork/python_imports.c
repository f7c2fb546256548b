#include "language/fork/python_imports.h"

#include "language/lexer/tokens.h"

/* Loaded at the start anyway, or built in. */
#define QUICK_MODULES "__future__ abc io itertools math os sys time"

/* Importing these prints nothing, and leaves no random state but what warm_up.py seeds again. */
#define PRELOADED_MODULES                                                                      \
    "array bisect collections copy csv dataclasses datetime decimal enum fractions functools " \
    "heapq json numpy operator pandas pathlib queue random re statistics string typing"

static bool has_module(const GString *modules, const char *name)
{
    g_auto(GStrv) names = g_strsplit(modules->str, " ", -1);
    return g_strv_contains((const char *const *)names, name);
}

/* Returns false if it is a module after which no more may be imported early. */
static bool add_module(const Tokens *tokens, size_t index, GString *modules)
{
    if (!tokens_is(tokens, index, PRELOADED_MODULES)) {
        return tokens_is(tokens, index, QUICK_MODULES);
    }
    g_autofree char *name = tokens_text(tokens, index);
    if (!has_module(modules, name)) {
        g_string_append_printf(modules, " %s", name);
    }
    return true;
}

static size_t find_statement_end(const Tokens *tokens, size_t first)
{
    size_t end = tokens_after(tokens, first);
    while (end < tokens->count && !tokens_at(tokens, end).opens_line) {
        end = tokens_after(tokens, end);
    }
    return end;
}

/* Returns false unless the line is a docstring, or imports of only such modules. */
static bool add_line(const Tokens *tokens, TokenRange line, GString *modules)
{
    if (tokens_at(tokens, line.first).kind == TOKEN_LITERAL) {
        return line.end == line.first + 1;
    }
    if (!tokens_is(tokens, line.first, "import from") ||
        !add_module(tokens, line.first + 1, modules)) {
        return false;
    }
    for (size_t index = line.first; index < line.end; index++) {
        if (tokens_is(tokens, index, ";")) {
            return false;
        }
        bool names_module =
            tokens_is(tokens, line.first, "import") && tokens_is(tokens, index, ",");
        if (names_module && !add_module(tokens, index + 1, modules)) {
            return false;
        }
    }
    return true;
}

void python_imports_add_first(GBytes *source, GString *modules)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(source, SYNTAX_PYTHON);
    for (TokenRange line = {0}; line.first < tokens->count; line.first = line.end) {
        line.end = find_statement_end(tokens, line.first);
        if (!add_line(tokens, line, modules)) {
            return;
        }
    }
}
