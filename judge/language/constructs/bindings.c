#include "language/constructs/bindings.h"

/* This bounds the work on a source that is not what it seems. */
enum { MAX_LOOK_TOKENS = 48 };

static void mark_range(const CodeFile *file, TokenRange range, guint8 *bindings)
{
    const Tokens *tokens = file->tokens;
    range.end = MIN(MIN(range.end, tokens->count), range.first + MAX_LOOK_TOKENS);
    for (size_t index = range.first; index < range.end; index++) {
        bool is_listed = index == range.first || tokens_is(tokens, index - 1, ", ( [ { * ...");
        if (is_listed && !tokens_is(tokens, index + 1, "( . [")) {
            bindings[index] = BINDING_VARIABLE;
        }
    }
}

static TokenRange find_up_to(const Tokens *tokens, size_t first, const char *closers)
{
    size_t end = first;
    while (end < first + MAX_LOOK_TOKENS && !tokens_is(tokens, end, closers) &&
           (end == first || !tokens_at(tokens, end).opens_line)) {
        end = tokens_after(tokens, end);
    }
    return tokens_is(tokens, end, closers) ? (TokenRange){first, end} : (TokenRange){0};
}

/* The list of names that begins at `index`, as in `for a, b in`, `a, b =` and `(a, b) =>`. */
static TokenRange find_names(const CodeFile *file, size_t index)
{
    const Tokens *tokens = file->tokens;
    if (file->syntax != SYNTAX_PYTHON && tokens_is(tokens, index, "( [ {")) {
        size_t next = tokens_after(tokens, index);
        bool binds = tokens_is(tokens, index - 1, "let const var function auto") ||
                     (file->syntax != SYNTAX_C && tokens_is(tokens, next, "=> ->")) ||
                     (tokens_is(tokens, index - 1, ",") && tokens_is(tokens, next, "="));
        return binds ? tokens_inside(tokens, index) : (TokenRange){0};
    }
    if (file->syntax == SYNTAX_GO && tokens_is(tokens, index + 1, ",")) {
        return find_up_to(tokens, index, ":");
    }
    if (file->syntax != SYNTAX_PYTHON && file->syntax != SYNTAX_RUST) {
        return (TokenRange){0};
    }
    if (tokens_is(tokens, index - 1, "for")) {
        return find_up_to(tokens, index, "in");
    }
    if (tokens_is(tokens, index - 1, "lambda")) {
        return find_up_to(tokens, index, ":");
    }
    bool opens_statement =
        tokens_at(tokens, index).opens_line || tokens_is(tokens, index - 1, "; :");
    if (opens_statement && (tokens_is(tokens, index + 1, ",") || tokens_is(tokens, index, "( ["))) {
        return find_up_to(tokens, index, "=");
    }
    return (TokenRange){0};
}

/* As in vector<int> count, and not in a > max. */
static bool closes_type_arguments(const Tokens *tokens, size_t index)
{
    for (size_t step = 1; step < MAX_LOOK_TOKENS; step++) {
        size_t at = index - step;
        if (tokens_is(tokens, at, "<")) {
            return !tokens_is(tokens, at - 1, "<");
        }
        if (tokens_at(tokens, at).kind == TOKEN_PUNCTUATION &&
            !tokens_is(tokens, at, ", :: > * . ? [ ]")) {
            return false;
        }
    }
    return false;
}

/* In C, C++ and Java. */
static bool is_declared(const CodeFile *file, size_t index)
{
    const Tokens *tokens = file->tokens;
    size_t before = index - 1;
    if (!tokens_is(tokens, index + 1, "; , ) [ : ( { =")) {
        return false;
    }
    if (tokens_is_word(tokens, before)) {
        return !code_is_keyword(file, before) && !tokens_is(tokens, before, "yield namespace");
    }
    if (tokens_is(tokens, before, ">")) {
        return closes_type_arguments(tokens, before);
    }
    if (code_is_call(file, index)) {
        return tokens_is(tokens, before, "* &") && !file->scope_of[index];
    }
    return tokens_is(tokens, before, "* & ] ...") ||
           (tokens_is(tokens, before, ",") && !tokens_is(tokens, index + 1, ")"));
}

/* `sum = 0` and `sum = sum(a)` make nothing that can be called. */
static Binding classify_assignment(const Tokens *tokens, size_t name)
{
    if (tokens_at(tokens, name + 2).kind == TOKEN_LITERAL || tokens_is(tokens, name - 1, "( ,")) {
        return BINDING_VALUE;
    }
    for (size_t at = name + 2; at < name + MAX_LOOK_TOKENS && !tokens_at(tokens, at).opens_line;
         at++) {
        if (tokens_are_same(tokens, at, name)) {
            return BINDING_VALUE;
        }
    }
    return BINDING_VARIABLE;
}

static Binding classify_word(const CodeFile *file, size_t index)
{
    const Tokens *tokens = file->tokens;
    bool is_annotation =
        tokens_is(tokens, index - 1, ":") && !tokens_at(tokens, index).opens_line &&
        tokens_is_word(tokens, index - 2) && !code_is_keyword(file, index - 2) &&
        (tokens_at(tokens, index - 2).opens_line || tokens_is(tokens, index - 3, "( , let const"));
    if (tokens_is(tokens, index + 1, "=") && !is_annotation) {
        bool is_value = file->syntax == SYNTAX_JAVA || code_is_member(file, index);
        return is_value ? BINDING_VALUE : classify_assignment(tokens, index);
    }
    if (file->syntax == SYNTAX_C || file->syntax == SYNTAX_JAVA) {
        if (!is_declared(file, index)) {
            bool is_parameter = file->syntax == SYNTAX_JAVA && tokens_is(tokens, index + 1, "->");
            return is_parameter ? BINDING_VALUE : BINDING_NONE;
        }
        if (file->syntax == SYNTAX_C) {
            return BINDING_VARIABLE;
        }
        return code_is_call(file, index) ? BINDING_METHOD : BINDING_VALUE;
    }
    if (tokens_is(tokens, index - 1, "as let const var mut type") ||
        tokens_is(tokens, index + 1, "=>")) {
        return BINDING_VARIABLE;
    }
    /* An annotated variable, the key of an object, or the left of := */
    bool is_first = tokens_at(tokens, index).opens_line || tokens_is(tokens, index - 1, "{ , (");
    if (tokens_is(tokens, index + 1, ":") && (is_first || tokens_is(tokens, index + 2, "="))) {
        return BINDING_VALUE;
    }
    return BINDING_NONE;
}

guint8 *bindings_read(const CodeFile *file)
{
    const Tokens *tokens = file->tokens;
    guint8 *bindings = g_new0(guint8, tokens->count + 1);
    for (size_t index = 0; index < tokens->count; index++) {
        mark_range(file, find_names(file, index), bindings);
        if (!bindings[index] && tokens_is_word(tokens, index)) {
            bindings[index] = classify_word(file, index);
        }
    }
    bool types_come_first = file->syntax == SYNTAX_C || file->syntax == SYNTAX_JAVA;
    for (size_t index = 0; index < file->scopes->len; index++) {
        const CodeScope *scope = file->scopes->pdata[index];
        bindings[scope->name] = scope->is_method ? BINDING_METHOD : BINDING_FUNCTION;
        if (!types_come_first) {
            mark_range(file, scope->parameters, bindings);
        }
    }
    return bindings;
}
