/* The outline of JavaScript and TypeScript, which have many ways to name a function. */
#include "language/outline/outline.h"

/* This bounds the work on a source that is not what it seems. */
enum { MAX_HEAD_TOKENS = 48 };

#define READING                                                                              \
    "stdin readFileSync readFile readSync createReadStream createInterface readline prompt " \
    "\"/dev/stdin\" '/dev/stdin'"
#define DECLARING                                                                            \
    "function class var let const import export module exports type interface declare enum " \
    "abstract async"
#define CONTROL "if for while switch catch with function"

static size_t find_near(const Tokens *tokens, size_t index, const char *choices)
{
    for (int step = 0; step < MAX_HEAD_TOKENS && !tokens_is(tokens, index, choices); step++) {
        index = tokens_after(tokens, index);
    }
    return index;
}

static size_t past_generics(const Tokens *tokens, size_t index)
{
    return tokens_is(tokens, index, "<") ? find_near(tokens, index, "(") : index;
}

/* Takes the parameters at `open` and any type after them, if `follower` comes next. */
static bool read_head(const Tokens *tokens, size_t open, const char *follower,
                      Definition *definition)
{
    size_t next = tokens_after(tokens, open);
    size_t end = tokens_is(tokens, next, ":") ? find_near(tokens, next, "{ => ; function") : next;
    if (!tokens_is(tokens, open, "(") || !tokens_is(tokens, end, follower)) {
        return false;
    }
    definition->parameters = tokens_inside(tokens, open);
    definition->result = (TokenRange){MIN(next + 1, end), end};
    return true;
}

/* Returns false if the value at `index` is plainly no function. */
static bool read_value(const Tokens *tokens, size_t index, Definition *definition)
{
    if (tokens_is(tokens, index, "async")) {
        index++;
    }
    if (tokens_is(tokens, index, "function")) {
        return read_head(tokens, find_near(tokens, index, "("), "{", definition);
    }
    if (tokens_is_word(tokens, index) && tokens_is(tokens, index + 1, "=>")) {
        definition->parameters = (TokenRange){index, index + 1};
        return true;
    }
    definition->opaque = !read_head(tokens, past_generics(tokens, index), "=>", definition);
    return tokens_is(tokens, index, "( <") ||
           (tokens_is_word(tokens, index) && !tokens_is(tokens, index, "class require"));
}

static void add(Outline *outline, size_t name, const char *owner, const Definition *head)
{
    Definition *definition = outline_add(outline, name, owner, owner != NULL);
    definition->parameters = head->parameters;
    definition->result = head->result;
    definition->opaque = head->opaque;
}

/* The index of the value that the name at `index` is given, or else 0. */
static size_t find_value(const Tokens *tokens, size_t index, bool in_object)
{
    if (tokens_is(tokens, index + 1, in_object ? ":" : "=")) {
        return index + 2;
    }
    if (!tokens_is(tokens, index + 1, ":")) {
        return 0;
    }
    /* TypeScript's name: Type = value. */
    size_t equals = find_near(tokens, index + 1, "= ; { :");
    return tokens_is(tokens, equals, "=") ? equals + 1 : 0;
}

static void read_member(Outline *outline, size_t index, const char *owner, bool in_object)
{
    const Tokens *tokens = outline->tokens;
    if (!tokens_is_word(tokens, index) || tokens_is(tokens, index, CONTROL)) {
        return;
    }
    Definition head = {0};
    size_t value = find_value(tokens, index, in_object);
    bool is_function = false;
    if (value) {
        is_function = read_value(tokens, value, &head);
    } else {
        is_function = read_head(tokens, past_generics(tokens, index + 1), "{", &head);
    }
    if (is_function) {
        add(outline, index, owner, &head);
    }
}

/* The members of a class or an object; `name` is the token that it goes by. */
static void read_members(Outline *outline, size_t name, size_t body, bool in_object)
{
    const Tokens *tokens = outline->tokens;
    bool is_named = tokens_is_word(tokens, name) && !tokens_is(tokens, name, "exports default");
    g_autofree char *owner = is_named ? tokens_text(tokens, name) : NULL;
    TokenRange inside = tokens_inside(tokens, body);
    for (size_t index = inside.first; index < inside.end; index = tokens_after(tokens, index)) {
        read_member(outline, index, owner, in_object);
    }
}

/* module.exports = function (…) {…}, or export default (…) => … */
static void read_export(Outline *outline, size_t index, size_t value)
{
    const Tokens *tokens = outline->tokens;
    Definition head = {0};
    if (!read_value(tokens, value, &head) || head.opaque) {
        return;
    }
    /* A function that has a name is found under that name. */
    if (tokens_is(tokens, value, "function") && tokens_is_word(tokens, value + 1)) {
        return;
    }
    add(outline, index, NULL, &head);
    outline_definition(outline, outline->definitions->len - 1)->name[0] = '\0';
}

/* The `this.name = function …` in the function that the token `name` names. */
static void read_own_members(Outline *outline, size_t name)
{
    const Tokens *tokens = outline->tokens;
    if (!tokens_is(tokens, name - 1, "function") && !tokens_is(tokens, name + 2, "function")) {
        return;
    }
    size_t body = find_near(tokens, name, "{ ;");
    if (!tokens_is(tokens, body, "{") || !tokens_is(tokens, name + 1, "( =")) {
        return;
    }
    g_autofree char *owner = tokens_text(tokens, name);
    TokenRange inside = tokens_inside(tokens, body);
    for (size_t index = inside.first; index < inside.end; index = tokens_after(tokens, index)) {
        Definition head = {0};
        if (tokens_is(tokens, index - 2, "this") && tokens_is(tokens, index + 1, "=") &&
            read_value(tokens, index + 2, &head) && !head.opaque) {
            add(outline, index, owner, &head);
        }
    }
}

static void read_top(Outline *outline, size_t index)
{
    const Tokens *tokens = outline->tokens;
    size_t value =
        tokens_is(tokens, index, "default") ? index + 1 : find_value(tokens, index, false);
    if (tokens_is(tokens, index, "class")) {
        size_t name = tokens_is(tokens, index - 1, "=") ? index - 2 : index + 1;
        size_t body = find_near(tokens, index + 1, "{ class");
        read_members(outline, name, tokens_is(tokens, body, "{") ? body : index, false);
    } else if (value && tokens_is(tokens, value, "{") && !tokens_is(tokens, index - 1, "type")) {
        read_members(outline, index, value, true);
    } else if (value && tokens_is(tokens, index, "exports default")) {
        read_export(outline, index, value);
    } else {
        g_autofree char *owner =
            tokens_is(tokens, index - 2, "prototype") ? tokens_text(tokens, index - 4) : NULL;
        read_member(outline, index, owner, false);
        if (!tokens_is(tokens, index - 1, ".")) {
            read_own_members(outline, index);
        }
    }
}

/* A statement that declares nothing, such as a call or a loop. */
static bool is_running_statement(const Tokens *tokens, size_t index)
{
    bool after_end = index == 0 || tokens_is(tokens, index - 1, "; }");
    bool after_value = tokens_at(tokens, index - 1).kind != TOKEN_PUNCTUATION ||
                       tokens_is(tokens, index - 1, ") ]");
    if (!after_end && !(after_value && tokens_at(tokens, index).opens_line)) {
        return false;
    }
    if (!tokens_is_word(tokens, index)) {
        return tokens_is(tokens, index, "( !");
    }
    return !tokens_is(tokens, index, DECLARING " from") && !tokens_is(tokens, index + 1, "=") &&
           !tokens_is(tokens, index + 2, "prototype");
}

static bool is_call(const Tokens *tokens, size_t index)
{
    return tokens_is_word(tokens, index) && tokens_is(tokens, index + 1, "(") &&
           !tokens_is(tokens, index, "require function async") &&
           !tokens_is(tokens, index - 1, "function =>");
}

void outline_javascript(Outline *outline)
{
    const Tokens *tokens = outline->tokens;
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (tokens_is_word(tokens, index)) {
            read_top(outline, index);
        }
        outline->starts = outline->starts || is_running_statement(tokens, index);
        outline->calls = outline->calls || is_call(tokens, index);
    }
    outline->reads = tokens_mention(tokens, READING);
    outline->starts = outline->starts || outline_only_calls(outline);
}
