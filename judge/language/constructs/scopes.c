#include "language/constructs/scopes.h"

/* These bound the work on a source that is not what it seems. */
enum { MAX_NESTING = 32, MAX_HEAD_TOKENS = 32 };

/* The first of `wanted` that comes soon after `index` and before any of `never`; or else 0. */
static size_t find_near(const Tokens *tokens, size_t index, const char *wanted, const char *never)
{
    for (int step = 0; step < MAX_HEAD_TOKENS && !tokens_is(tokens, index, never); step++) {
        if (tokens_is(tokens, index, wanted)) {
            return index;
        }
        index = tokens_after(tokens, index);
    }
    return 0;
}

/* From `first` to one of `closers`, or to a line that is indented by at most `indent`. */
static TokenRange find_indented(const Tokens *tokens, size_t first, size_t indent,
                                const char *closers)
{
    size_t end = first;
    while (end < tokens->count && !tokens_is(tokens, end, closers) &&
           !(tokens_at(tokens, end).opens_line && tokens_column(tokens, end) <= indent)) {
        end = tokens_after(tokens, end);
    }
    return (TokenRange){first, MIN(end, tokens->count)};
}

static bool take_block(const Tokens *tokens, size_t colon, size_t indent, const char *closers,
                       CodeScope *scope)
{
    if (colon > 0) {
        scope->body = find_indented(tokens, colon + 1, indent, closers);
    }
    return colon > 0;
}

static bool read_python(const Tokens *tokens, size_t indent, CodeScope *scope)
{
    size_t name = scope->name;
    if (tokens_is(tokens, name - 1, "def class")) {
        size_t colon = find_near(tokens, name + 1, ":", "def class");
        scope->is_class = tokens_is(tokens, name - 1, "class");
        scope->parameters = scope->is_class ? (TokenRange){0} : tokens_inside(tokens, name + 1);
        return take_block(tokens, colon, indent, "", scope);
    }
    if (!tokens_at(tokens, name).opens_line || !tokens_is(tokens, name + 1, "=") ||
        !tokens_is(tokens, name + 2, "lambda")) {
        return false;
    }
    size_t colon = find_near(tokens, name + 3, ":", ";");
    scope->parameters = (TokenRange){name + 3, MAX(colon, name + 3)};
    return take_block(tokens, colon, indent, "; , ) ] }", scope);
}

static bool take_braces(const Tokens *tokens, size_t brace, CodeScope *scope)
{
    scope->body = tokens_inside(tokens, brace);
    return brace > 0;
}

/* As in f = function (x) {}, f = x => x, and C++'s f = [&](int x) {}. */
static bool read_assigned(const CodeFile *file, size_t indent, CodeScope *scope)
{
    const Tokens *tokens = file->tokens;
    size_t at = scope->name + 2;
    at += tokens_is(tokens, at, "async");
    if (tokens_is(tokens, at, "function func") ||
        (file->syntax == SYNTAX_C && tokens_is(tokens, at, "["))) {
        size_t open = find_near(tokens, at, "(", "; {");
        scope->parameters = tokens_inside(tokens, open);
        return open && take_braces(tokens, find_near(tokens, open, "{", ";"), scope);
    }
    bool has_brackets = tokens_is(tokens, at, "(");
    size_t arrow = tokens_after(tokens, at);
    if (has_brackets && tokens_is(tokens, arrow, ":")) {
        arrow = find_near(tokens, arrow, "=>", "; {");
    }
    if (!tokens_is(tokens, arrow, file->syntax == SYNTAX_JAVA ? "->" : "=>")) {
        return false;
    }
    scope->parameters = has_brackets ? tokens_inside(tokens, at) : (TokenRange){at, at + 1};
    scope->body = find_indented(tokens, arrow + 1, indent, "; , ) ] }");
    return true;
}

static bool may_name_function(const CodeFile *file, const CodeScope *scope)
{
    const Tokens *tokens = file->tokens;
    size_t before = scope->name - 1;
    if (file->syntax == SYNTAX_GO || file->syntax == SYNTAX_RUST) {
        return tokens_is(tokens, before, "fn func") ||
               (!scope->parent && tokens_is(tokens, before, ")"));
    }
    /* In a function of C it is a macro, and after a comma or a colon it initialises a member. */
    if (file->syntax == SYNTAX_C) {
        return (!scope->parent || scope->parent->is_class) && !tokens_is(tokens, before, ", ~") &&
               !(tokens_is(tokens, before, ":") && tokens_is(tokens, before - 1, ")"));
    }
    return !tokens_is(tokens, before, "new . ? case @ extends");
}

static bool read_function(const CodeFile *file, CodeScope *scope)
{
    const Tokens *tokens = file->tokens;
    size_t open = scope->name + 1;
    bool has_keyword = tokens_is(tokens, scope->name - 1, "fn func function");
    if (has_keyword) {
        open = find_near(tokens, open, "(", "; {");
    }
    if (!open || !tokens_is(tokens, open, "(") || !may_name_function(file, scope)) {
        return false;
    }
    size_t next = tokens_after(tokens, open);
    bool goes_on = tokens_is(tokens, next, "{ const noexcept override final throws :") ||
                   (file->syntax == SYNTAX_C && tokens_is(tokens, next, "->"));
    if (!goes_on && !has_keyword && file->syntax != SYNTAX_GO) {
        return false;
    }
    scope->parameters = tokens_inside(tokens, open);
    if (file->syntax == SYNTAX_C) {
        scope->is_method = tokens_is(tokens, scope->name - 1, "::");
    } else if (file->syntax == SYNTAX_RUST) {
        scope->is_method = tokens_find(tokens, scope->parameters, "self") < scope->parameters.end;
    } else {
        scope->is_method = !has_keyword;
    }
    return take_braces(tokens, find_near(tokens, next, "{", "; ) } = if for while"), scope);
}

static bool read_braced(const CodeFile *file, size_t indent, CodeScope *scope)
{
    const Tokens *tokens = file->tokens;
    size_t name = scope->name;
    if (tokens_is(tokens, name - 1, "class struct interface enum record impl trait")) {
        const char *never = tokens_is(tokens, name - 1, "record") ? "; = )" : "; = ( )";
        scope->is_class = true;
        return take_braces(tokens, find_near(tokens, name, "{", never), scope);
    }
    if (tokens_is(tokens, name + 1, "=") ||
        (tokens_is(tokens, name + 1, ":") && tokens_is(tokens, name + 2, "function"))) {
        scope->is_method = code_is_member(file, name) || tokens_is(tokens, name + 1, ":");
        return read_assigned(file, indent, scope);
    }
    return read_function(file, scope);
}

void scopes_read(CodeFile *file)
{
    const Tokens *tokens = file->tokens;
    file->scopes = g_ptr_array_new_with_free_func(g_free);
    file->scope_of = g_new0(const CodeScope *, tokens->count + 1);
    const CodeScope *open = NULL;
    unsigned depth = 0;
    size_t indent = 0;
    for (size_t index = 0; index < tokens->count; index++) {
        for (; open && index >= open->body.end; open = open->parent) {
            depth--;
        }
        file->scope_of[index] = open;
        if (tokens_at(tokens, index).opens_line) {
            indent = tokens_column(tokens, index);
        }
        bool is_in_head = open && index < open->body.first;
        if (depth == MAX_NESTING || is_in_head || !tokens_is_word(tokens, index) ||
            code_is_keyword(file, index)) {
            continue;
        }
        CodeScope scope = {.parent = open, .name = index};
        if (file->syntax == SYNTAX_PYTHON ? read_python(tokens, indent, &scope)
                                          : read_braced(file, indent, &scope)) {
            scope.is_method = !scope.is_class && (scope.is_method || (open && open->is_class));
            g_ptr_array_add(file->scopes, g_memdup2(&scope, sizeof scope));
            open = file->scopes->pdata[file->scopes->len - 1];
            depth++;
        }
    }
}
