#include "engine/unit_tests/node_source.h"

#include "engine/unit_tests/blanking.h"
#include "engine/unit_tests/test_places.h"

#define HOOKS "before after beforeEach afterEach"

/* Whether a statement without a semicolon ends before `index`. */
static bool begins_statement(const Tokens *tokens, size_t first, size_t index)
{
    if (!tokens_at(tokens, index).opens_line || !tokens_is_word(tokens, index) ||
        tokens_is(tokens, index, "in of instanceof else catch finally from extends")) {
        return false;
    }
    bool is_body =
        tokens_is(tokens, first, "for if while") &&
        tokens_after(tokens, tokens_find(tokens, (TokenRange){first, index}, "(")) == index;
    if (tokens_at(tokens, index - 1).kind == TOKEN_PUNCTUATION) {
        return tokens_is(tokens, index - 1, ") ] } ++ --") && !is_body;
    }
    return !tokens_is(tokens, index - 1, "const let var export new await else");
}

/* Past `export` and `async`. */
static size_t find_keyword(const Tokens *tokens, size_t index)
{
    index += tokens_is(tokens, index, "export");
    return index + tokens_is(tokens, index, "async");
}

/* The first in `scope`. */
static TokenRange read_statement(const Tokens *tokens, TokenRange scope)
{
    bool ends_with_block =
        tokens_is(tokens, find_keyword(tokens, scope.first), "function class for");
    size_t at = scope.first;
    bool is_over = false;
    while (!is_over && at < scope.end) {
        is_over = tokens_is(tokens, at, ends_with_block ? "; {" : ";");
        at = tokens_after(tokens, at);
        is_over |= begins_statement(tokens, scope.first, at);
    }
    return (TokenRange){scope.first, MIN(at, scope.end)};
}

/* The "(" of `name(` or of `name.only(`; or else 0. */
static size_t find_arguments(const Tokens *tokens, size_t name)
{
    size_t open = tokens_is(tokens, name + 1, ".") ? name + 3 : name + 1;
    return tokens_is(tokens, open, "(") ? open : 0;
}

/* What is in the function that a statement gives to `describe`; empty for any other statement. */
static TokenRange find_suite_body(const Tokens *tokens, TokenRange statement)
{
    size_t name = statement.first + tokens_is(tokens, statement.first, "await");
    name += tokens_is(tokens, name, "test") && tokens_is(tokens, name + 1, ".") ? 2 : 0;
    size_t open = tokens_is(tokens, name, "describe suite") ? find_arguments(tokens, name) : 0;
    TokenRange arguments = open ? tokens_inside(tokens, open) : (TokenRange){0, 0};
    for (size_t at = arguments.first; at < arguments.end; at = tokens_after(tokens, at)) {
        if (tokens_is(tokens, at, "{") && tokens_is(tokens, at - 1, "=> )")) {
            return tokens_inside(tokens, at);
        }
    }
    return (TokenRange){0, 0};
}

/* Of TokenRange: those of the file and of its suites, each suite before those in it. */
static GArray *list_statements(const Tokens *tokens)
{
    GArray *statements = g_array_new(FALSE, FALSE, sizeof(TokenRange));
    TokenRange scope = {0, tokens->count};
    for (size_t opened = 0;; opened++) {
        while (scope.first < scope.end) {
            TokenRange statement = read_statement(tokens, scope);
            g_array_append_val(statements, statement);
            scope.first = statement.end;
        }
        if (opened == statements->len) {
            return statements;
        }
        scope = find_suite_body(tokens, g_array_index(statements, TokenRange, opened));
    }
}

/* The token of the function, class or variable that it declares; or else 0. */
static size_t find_declared_name(const Tokens *tokens, TokenRange statement)
{
    size_t keyword = find_keyword(tokens, statement.first);
    size_t name = keyword + 1 + tokens_is(tokens, keyword + 1, "*");
    bool declares = tokens_is(tokens, keyword, "const let var function class");
    return declares && tokens_is_word(tokens, name) ? name : 0;
}

/* A call that may be the body of a loop or a function leaves a 0 behind. */
static void remove_call(char *text, const Tokens *tokens, size_t name)
{
    TokenRange call = {tokens_is(tokens, name - 1, ".") ? name - 2 : name,
                       tokens_after(tokens, find_arguments(tokens, name))};
    if (call.first > 0 && !tokens_is(tokens, call.first - 1, "; { }")) {
        blanking_replace(text, tokens, call, "0");
        return;
    }
    call.end += tokens_is(tokens, call.end, ";");
    blanking_remove(text, tokens, call);
}

/* Whether it had tests, and now calls nothing that could define one. */
static bool has_lost_all_tests(const char *text, const Tokens *tokens, TokenRange range)
{
    bool had_tests = false;
    for (size_t at = range.first; at < range.end; at++) {
        bool is_called =
            tokens_is(tokens, at + 1, "(") &&
            (tokens_at(tokens, at).opens_line || tokens_is(tokens, at - 1, "{ } ; ) => await"));
        if (blanking_has_removed(text, tokens, at)) {
            had_tests = true;
        } else if (is_called && tokens_is(tokens, at, HOOKS)) {
            at = tokens_after(tokens, at + 1) - 1;
        } else if ((is_called && tokens_is_word(tokens, at) &&
                    !tokens_is(tokens, at, "describe suite for if while return")) ||
                   (tokens_is(tokens, at, "test it") && find_arguments(tokens, at) &&
                    !tokens_is(tokens, at + 2, "describe suite"))) {
            return false;
        }
    }
    return had_tests;
}

static void remove_calls_of(char *text, const Tokens *tokens, size_t name)
{
    for (size_t at = 0; at < tokens->count; at++) {
        if (at != name && tokens_are_same(tokens, at, name) && tokens_is(tokens, at + 1, "(") &&
            !tokens_is(tokens, at - 1, ". function") && !blanking_has_removed(text, tokens, at)) {
            remove_call(text, tokens, at);
        }
    }
}

static bool only_holds_tests(const Tokens *tokens, TokenRange statement)
{
    return tokens_is(tokens, statement.first, "for") ||
           find_suite_body(tokens, statement).end > 0 ||
           tokens_find(tokens, statement, "forEach") < statement.end;
}

static void remove_what_defined_tests(char *text, const Tokens *tokens)
{
    g_autoptr(GArray) statements = list_statements(tokens);
    for (size_t index = 0; index < statements->len; index++) {
        TokenRange statement = g_array_index(statements, TokenRange, index);
        size_t name = find_declared_name(tokens, statement);
        if (name && has_lost_all_tests(text, tokens, (TokenRange){name + 1, statement.end})) {
            remove_calls_of(text, tokens, name);
        }
    }
    for (size_t index = 0; index < statements->len; index++) {
        TokenRange statement = g_array_index(statements, TokenRange, index);
        if (!find_declared_name(tokens, statement) && only_holds_tests(tokens, statement) &&
            has_lost_all_tests(text, tokens, statement)) {
            blanking_remove(text, tokens, statement);
        }
    }
}

GBytes *node_source_remove_tests(const BundleFile *file, const GPtrArray *tests)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_JAVASCRIPT);
    g_autoptr(GHashTable) places = test_places_list(tests);
    char *text = g_strdup(tokens->text);
    for (size_t at = 0; at < tokens->count; at++) {
        bool is_suite = tokens_is(tokens, at, "describe suite");
        if ((is_suite || tokens_is(tokens, at, "test it")) && find_arguments(tokens, at) &&
            !blanking_has_removed(text, tokens, at)) {
            g_autofree char *place =
                g_strdup_printf("%u%s", tokens_line(tokens, at), is_suite ? ":suite" : "");
            if (g_hash_table_contains(places, place)) {
                remove_call(text, tokens, at);
            }
        }
    }
    remove_what_defined_tests(text, tokens);
    return blanking_finish(text);
}

static void add_import(GArray *definitions, const Tokens *tokens, TokenRange statement)
{
    size_t from = tokens_find(tokens, statement, "from");
    size_t first = statement.first + 1;
    if (from == statement.end) {
        return;
    }
    if (tokens_is(tokens, first, "{")) {
        source_definitions_add_items(definitions, tokens, tokens_inside(tokens, first), statement);
    } else if (tokens_is_word(tokens, from - 1) && tokens_find(tokens, statement, ",") > from) {
        source_definitions_add(definitions, tokens, statement, from - 1);
    }
}

/* As in `exports.name = ...` and `module.exports = {...}`. */
static void add_export(GArray *definitions, const Tokens *tokens, TokenRange statement)
{
    size_t equals = tokens_find(tokens, statement, "=");
    if (tokens_is(tokens, equals - 3, "exports") && tokens_is_word(tokens, equals - 1)) {
        source_definitions_add(definitions, tokens, statement, equals - 1);
    } else if (tokens_is(tokens, equals - 1, "exports") && tokens_is(tokens, equals + 1, "{")) {
        source_definitions_add_items(definitions, tokens, tokens_inside(tokens, equals + 1),
                                     (TokenRange){0, 0});
    }
}

static void add_statement(GArray *definitions, const Tokens *tokens, TokenRange statement)
{
    size_t first = statement.first;
    size_t name = find_declared_name(tokens, statement);
    if (name) {
        source_definition_add_declarators(
            source_definitions_add(definitions, tokens, statement, name), tokens);
    } else if (tokens_is(tokens, first, "import")) {
        add_import(definitions, tokens, statement);
    } else if (tokens_is(tokens, first, "module exports")) {
        add_export(definitions, tokens, statement);
    } else if (tokens_is(tokens, first, "export const let var") &&
               tokens_is(tokens, first + 1, "{")) {
        bool is_alone = tokens_find(tokens, statement, ",") == statement.end;
        source_definitions_add_items(definitions, tokens, tokens_inside(tokens, first + 1),
                                     is_alone ? statement : (TokenRange){0, 0});
    } else {
        source_definitions_add_growth(definitions, tokens, statement);
    }
}

GArray *node_source_list_definitions(const Tokens *tokens)
{
    GArray *definitions = source_definitions_new();
    g_autoptr(GArray) statements = list_statements(tokens);
    for (size_t index = 0; index < statements->len; index++) {
        add_statement(definitions, tokens, g_array_index(statements, TokenRange, index));
    }
    return definitions;
}
