#include "engine/unit_tests/python_source.h"

#include "engine/unit_tests/blanking.h"

/* A framework looks these up by itself. */
#define IMPLICIT_NAMES                                                         \
    "(?i)^((async)?(set_?up|tear_?down)|pytest|unittest$|__|run$|load_tests$|" \
    "maxDiff$|longMessage$|failureException$)"

static size_t next_line(const Tokens *tokens, size_t index)
{
    do {
        index = tokens_after(tokens, index);
    } while (index < tokens->count && !tokens_at(tokens, index).opens_line);
    return MIN(index, tokens->count);
}

/* Past the line at `index`, and those after it that are indented more. */
static size_t find_block_end(const Tokens *tokens, size_t index)
{
    size_t end = next_line(tokens, index);
    while (end < tokens->count && tokens_column(tokens, end) > tokens_column(tokens, index)) {
        end = next_line(tokens, end);
    }
    return end;
}

/* The function that begins on `line`, with its decorators; empty if there is none. */
static TokenRange find_function(const Tokens *tokens, unsigned line)
{
    size_t first = 0;
    size_t index = 0;
    for (; index < tokens->count; index = next_line(tokens, index)) {
        bool is_decorator = tokens_is(tokens, index, "@");
        if (!is_decorator && tokens_line(tokens, index) >= line) {
            break;
        }
        if (!is_decorator) {
            first = next_line(tokens, index);
        }
    }
    if (!tokens_is(tokens, index, "def async")) {
        return (TokenRange){0, 0};
    }
    return (TokenRange){first, find_block_end(tokens, index)};
}

/* A class may have had nothing else in it, so its first method leaves `pass` behind. */
static void remove_function(char *text, const Tokens *tokens, TokenRange function)
{
    if (tokens_column(tokens, function.first) > 0 && tokens_is(tokens, function.first - 1, ":")) {
        blanking_replace(text, tokens, function, "pass");
    } else {
        blanking_remove(text, tokens, function);
    }
}

GBytes *python_source_remove_tests(const BundleFile *file, const GPtrArray *tests)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_PYTHON);
    char *text = g_strdup(tokens->text);
    for (size_t index = 0; index < tests->len; index++) {
        const UnitTest *test = tests->pdata[index];
        TokenRange function = find_function(tokens, g_ascii_strtoull(test->place, NULL, 10));
        if (function.first < function.end) {
            remove_function(text, tokens, function);
        }
    }
    return blanking_finish(text);
}

static bool is_implicit(const Tokens *tokens, size_t name)
{
    g_autofree char *text = tokens_text(tokens, name);
    return pattern_matches(IMPLICIT_NAMES, 0, text);
}

static bool text_has(const Tokens *tokens, TokenRange range, const char *regex)
{
    g_autofree char *text = tokens_quote(tokens, range);
    return pattern_matches(regex, 0, text);
}

/* Whether the line is `name = ...`, `name: type = ...` or `name, other = ...`, and no more. */
static bool is_assignment(const Tokens *tokens, TokenRange line)
{
    size_t equals = tokens_find(tokens, line, "=");
    size_t second = tokens_find(tokens, (TokenRange){equals + 1, line.end}, "= lambda");
    return tokens_is(tokens, line.first + 1, "= : ,") && equals < line.end &&
           !tokens_is(tokens, line.first, "try except else finally") &&
           (second >= line.end || tokens_is(tokens, second, "lambda")) &&
           tokens_find(tokens, line, ";") == line.end;
}

static void add_targets(SourceDefinition *definition, const Tokens *tokens, TokenRange line)
{
    size_t end = tokens_find(tokens, line, "= :");
    for (size_t at = line.first + 1; at < end; at++) {
        if (tokens_is_word(tokens, at)) {
            g_ptr_array_add(definition->names, tokens_text(tokens, at));
        }
    }
}

static void add_import(GArray *definitions, const Tokens *tokens, TokenRange line)
{
    TokenRange list = {tokens_find(tokens, line, "import") + 1, line.end};
    if (tokens_is(tokens, list.first, "(")) {
        list = tokens_inside(tokens, list.first);
    }
    if (!text_has(tokens, line, "\\b(pytest|unittest)\\b|;")) {
        source_definitions_add_items(definitions, tokens, list, line);
    }
}

/* A part of a file in which definitions are looked for. */
typedef struct {
    TokenRange range;
    bool is_derived; /* it is a class whose base may use what it defines */
} PythonScope;

/* The members of any other class may be meant for the author's code. `head` is its first line. */
static void add_test_class(GArray *scopes, const Tokens *tokens, TokenRange head, size_t end)
{
    if (tokens_is(tokens, head.first, "class") && text_has(tokens, head, "Test")) {
        bool is_derived = tokens_is(tokens, head.first + 2, "(") &&
                          !text_has(tokens, head, "\\((unittest\\.)?TestCase\\)");
        PythonScope scope = {{head.end, end}, is_derived};
        g_array_append_val(scopes, scope);
    }
}

static void read_scope(const Tokens *tokens, PythonScope scope, GArray *definitions, GArray *scopes)
{
    bool is_top = scope.range.first == 0;
    for (size_t first = scope.range.first; first < scope.range.end;) {
        size_t keyword = first;
        while (tokens_is(tokens, keyword, "@")) {
            keyword = next_line(tokens, keyword);
        }
        TokenRange line = {keyword, next_line(tokens, keyword)};
        TokenRange whole = {first, find_block_end(tokens, keyword)};
        size_t name = keyword + tokens_is(tokens, keyword, "async");
        bool is_block = tokens_is(tokens, name, "def class");
        name += is_block;
        if ((is_block || is_assignment(tokens, line)) && !is_implicit(tokens, name) &&
            !text_has(tokens, (TokenRange){first, keyword}, "autouse")) {
            SourceDefinition *added = source_definitions_add(definitions, tokens, whole, name);
            if (!is_block) {
                add_targets(added, tokens, line);
            }
            added->is_shared = scope.is_derived;
            added->opens_block = !is_top && first == scope.range.first;
        } else if (is_top && tokens_is(tokens, keyword, "import from")) {
            add_import(definitions, tokens, line);
        } else {
            source_definitions_add_growth(definitions, tokens, line);
        }
        add_test_class(scopes, tokens, line, whole.end);
        first = whole.end;
    }
}

GArray *python_source_list_definitions(const Tokens *tokens)
{
    GArray *definitions = source_definitions_new();
    g_autoptr(GArray) scopes = g_array_new(FALSE, FALSE, sizeof(PythonScope));
    read_scope(tokens, (PythonScope){.range = {0, tokens->count}}, definitions, scopes);
    for (size_t index = 0; index < scopes->len; index++) {
        read_scope(tokens, g_array_index(scopes, PythonScope, index), definitions, scopes);
    }
    return definitions;
}
