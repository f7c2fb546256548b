/* The outline of Python, line by line. */
#include "language/outline/outline.h"

typedef struct {
    Outline *outline;
    char *class; /* the one that the line is in, or NULL */
    size_t class_indent;
    bool in_function;
    size_t function_indent;
    bool is_static; /* @staticmethod has been seen, and its def has not */
} PythonReader;

static void read_def(PythonReader *reader, size_t name)
{
    Definition *definition = outline_add(reader->outline, name, reader->class, reader->class);
    definition->parameters = tokens_inside(reader->outline->tokens, name + 1);
    definition->is_static = reader->is_static;
    reader->is_static = false;
}

/* A name may be given to a lambda, to another function, or to what wraps one. */
static void read_assignment(PythonReader *reader, TokenRange line, size_t value)
{
    const Tokens *tokens = reader->outline->tokens;
    if (!tokens_is_word(tokens, line.first) || !tokens_is(tokens, line.first + 1, "= :") ||
        !tokens_is_word(tokens, value)) {
        return;
    }
    Definition *definition = outline_add(reader->outline, line.first, reader->class, reader->class);
    definition->opaque = !tokens_is(tokens, value, "lambda");
    definition->parameters =
        (TokenRange){value + 1, tokens_find(tokens, (TokenRange){value, line.end}, ":")};
}

static bool has_call(const Tokens *tokens, TokenRange value)
{
    for (size_t index = value.first; index < value.end; index++) {
        if (tokens_is(tokens, index, "lambda")) {
            return false;
        }
        if (tokens_is_word(tokens, index) && tokens_is(tokens, index + 1, "(")) {
            return true;
        }
    }
    return false;
}

/* Whether the line does more than import, hold a docstring or raise the recursion limit. */
static bool is_running_statement(const Tokens *tokens, TokenRange line)
{
    size_t first = line.first;
    if (tokens_is(tokens, first, "import from")) {
        return tokens_find(tokens, line, ";") < line.end;
    }
    return tokens_at(tokens, first).kind != TOKEN_LITERAL &&
           !tokens_is(tokens, first + 2, "setrecursionlimit");
}

static void read_line(PythonReader *reader, TokenRange line, size_t indent)
{
    const Tokens *tokens = reader->outline->tokens;
    size_t first = tokens_is(tokens, line.first, "async") ? line.first + 1 : line.first;
    size_t equals = tokens_find(tokens, line, "=");
    bool is_simple = tokens_find(tokens, line, ";") == line.end &&
                     !tokens_is(tokens, first, "if for while with try");
    if (tokens_is(tokens, first, "def") || (tokens_is(tokens, first, "class") && reader->class)) {
        reader->in_function = true;
        reader->function_indent = indent;
        if (tokens_is(tokens, first + 2, "(") && tokens_is(tokens, first, "def")) {
            read_def(reader, first + 1);
        }
    } else if (tokens_is(tokens, first, "class")) {
        reader->class = tokens_text(tokens, first + 1);
        reader->class_indent = indent;
    } else if (tokens_is(tokens, first, "@")) {
        reader->is_static = reader->is_static || tokens_is(tokens, first + 1, "staticmethod");
    } else if (equals < line.end && is_simple) {
        read_assignment(reader, line, equals + 1);
        reader->outline->calls |=
            !reader->class && has_call(tokens, (TokenRange){equals, line.end});
    } else if (!reader->class && is_running_statement(tokens, line)) {
        reader->outline->starts = true;
    }
}

static bool is_read(const Tokens *tokens, size_t index)
{
    if (tokens_is(tokens, index + 1, "(") && !tokens_is(tokens, index - 1, "def")) {
        return tokens_is(tokens, index, "input raw_input open") ||
               (tokens_is(tokens, index, "read FileIO") && tokens_is(tokens, index + 2, "0"));
    }
    bool is_renamed = tokens_is(tokens, index - 1, "=") && tokens_at(tokens, index + 1).opens_line;
    return tokens_is(tokens, index, "stdin __stdin__ fileinput") ||
           (is_renamed && tokens_is(tokens, index, "input"));
}

/* `input = sys.stdin.readline` may be left over from a template, so only a use of it counts. */
static bool reads_input(const Tokens *tokens)
{
    bool in_alias = false;
    bool has_alias = false;
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_at(tokens, index).opens_line || tokens_is(tokens, index, ";")) {
            in_alias = tokens_is(tokens, index, "input") && tokens_is(tokens, index + 1, "=");
            has_alias = has_alias || in_alias;
        }
        if (!in_alias &&
            (is_read(tokens, index) || (has_alias && tokens_is(tokens, index, "input")))) {
            return true;
        }
    }
    return false;
}

void outline_python(Outline *outline)
{
    const Tokens *tokens = outline->tokens;
    PythonReader reader = {.outline = outline};
    for (TokenRange line = {0}; line.first < tokens->count; line.first = line.end) {
        do {
            line.end = MIN(tokens_after(tokens, line.end), tokens->count);
        } while (line.end < tokens->count && !tokens_at(tokens, line.end).opens_line);
        size_t indent = tokens_column(tokens, line.first);
        reader.in_function = reader.in_function && indent > reader.function_indent;
        if (indent <= reader.class_indent) {
            g_clear_pointer(&reader.class, g_free);
        }
        if (!reader.in_function) {
            read_line(&reader, line, indent);
        }
    }
    g_free(reader.class);
    outline->reads = reads_input(tokens);
    outline->starts = outline->starts || outline_only_calls(outline);
}
