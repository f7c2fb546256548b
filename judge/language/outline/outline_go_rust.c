/* The outline of Go and Rust, where a keyword begins each function. */
#include "language/outline/outline.h"

/* These bound the work on a source that is not what it seems. */
enum { MAX_HEAD_TOKENS = 48 };

#define GO_READING "Stdin Scan Scanf Scanln NewFile Open ReadFile syscall"
#define RUST_READING "stdin Stdin StdinLock File from_raw_fd extern"

/* The first of `choices` from `index` on and outside brackets, if there is one nearby; else 0. */
static size_t find_in_head(const Tokens *tokens, size_t index, const char *choices)
{
    for (int step = 0; step < MAX_HEAD_TOKENS; step++) {
        if (tokens_is(tokens, index, choices)) {
            return index;
        }
        index = tokens_after(tokens, index);
    }
    return 0;
}

static void add_alias(Outline *outline, size_t name, TokenRange type)
{
    if (type.first < type.end && type.end - type.first <= MAX_HEAD_TOKENS) {
        g_hash_table_insert(outline->aliases, tokens_text(outline->tokens, name),
                            tokens_quote(outline->tokens, type));
    }
}

static bool has_free_main(const Outline *outline)
{
    for (size_t index = 0; index < outline->definitions->len; index++) {
        const Definition *definition = outline_definition(outline, index);
        if (!definition->owner && strcmp(definition->name, "main") == 0) {
            return true;
        }
    }
    return false;
}

static void add_go_function(Outline *outline, size_t name, size_t parameters, const char *owner)
{
    const Tokens *tokens = outline->tokens;
    size_t result = tokens_after(tokens, parameters);
    Definition *definition = outline_add(outline, name, owner, owner != NULL);
    definition->parameters = tokens_inside(tokens, parameters);
    definition->result = (TokenRange){result, MAX(result, find_in_head(tokens, result, "{"))};
}

/* `index` is that of the word func. */
static void read_go_function(Outline *outline, size_t index)
{
    const Tokens *tokens = outline->tokens;
    size_t next = tokens_after(tokens, index + 1);
    if (tokens_is_word(tokens, index + 1)) {
        size_t parameters = tokens_is(tokens, next, "[") ? tokens_after(tokens, next) : next;
        add_go_function(outline, index + 1, parameters, NULL);
    } else if (tokens_is(tokens, index - 1, "=") && tokens_is(tokens, index - 3, "var")) {
        add_go_function(outline, index - 2, index + 1, NULL);
    } else if (tokens_is_word(tokens, next) && tokens_is(tokens, next + 1, "(")) {
        /* The receiver's type is the last word between its brackets. */
        g_autofree char *owner = tokens_text(tokens, next - 2);
        add_go_function(outline, next, next + 1, owner);
    }
}

/* `index` is that of the word type. A struct is no alias. */
static void read_go_alias(Outline *outline, size_t index)
{
    const Tokens *tokens = outline->tokens;
    size_t first = tokens_is(tokens, index + 2, "=") ? index + 3 : index + 2;
    size_t last = first;
    while (tokens_is(tokens, last, "[ ] *")) {
        last++;
    }
    if (tokens_is_word(tokens, index + 1) && !tokens_is(tokens, last, "struct")) {
        add_alias(outline, index + 1, (TokenRange){first, last + 1});
    }
}

void outline_go(Outline *outline)
{
    const Tokens *tokens = outline->tokens;
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (tokens_is(tokens, index, "func")) {
            read_go_function(outline, index);
        } else if (tokens_is(tokens, index, "type")) {
            read_go_alias(outline, index);
        }
    }
    outline->starts = has_free_main(outline);
    outline->reads = tokens_mention(tokens, GO_READING);
}

/* `index` is that of the word fn. */
static void read_rust_function(Outline *outline, size_t index, const char *owner)
{
    const Tokens *tokens = outline->tokens;
    size_t parameters = find_in_head(tokens, index + 2, "(");
    if (!tokens_is_word(tokens, index + 1) || !parameters) {
        return;
    }
    Definition *definition = outline_add(outline, index + 1, owner, owner != NULL);
    definition->parameters = tokens_inside(tokens, parameters);
    size_t arrow = tokens_after(tokens, parameters);
    if (tokens_is(tokens, arrow, "->")) {
        size_t end = find_in_head(tokens, arrow, "{ where ;");
        definition->result = (TokenRange){arrow + 1, MAX(arrow + 1, end)};
    }
}

/* The type of `impl<T> Trait for Name<T>` is the last word outside angle brackets. */
static size_t find_implemented_type(const Tokens *tokens, TokenRange head)
{
    size_t type = head.first;
    int angles = 0;
    for (size_t index = head.first; index < head.end; index = tokens_after(tokens, index)) {
        if (tokens_is(tokens, index, "where")) {
            break;
        }
        angles += tokens_is(tokens, index, "<") - tokens_is(tokens, index, ">");
        if (angles == 0 && tokens_is_word(tokens, index)) {
            type = index;
        }
    }
    return type;
}

/* `index` is that of the word impl. */
static void read_rust_methods(Outline *outline, size_t index)
{
    const Tokens *tokens = outline->tokens;
    size_t body = find_in_head(tokens, index, "{");
    if (!body) {
        return;
    }
    size_t type = find_implemented_type(tokens, (TokenRange){index, body});
    g_autofree char *owner = tokens_text(tokens, type);
    TokenRange items = tokens_inside(tokens, body);
    for (size_t item = items.first; item < items.end; item = tokens_after(tokens, item)) {
        if (tokens_is(tokens, item, "fn")) {
            read_rust_function(outline, item, owner);
        }
    }
}

void outline_rust(Outline *outline)
{
    const Tokens *tokens = outline->tokens;
    bool in_head = false; /* after fn or impl and before its body, where impl begins no block */
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (in_head) {
            in_head = !tokens_is(tokens, index, "{ ;");
        } else if (tokens_is(tokens, index, "fn")) {
            read_rust_function(outline, index, NULL);
            in_head = true;
        } else if (tokens_is(tokens, index, "impl")) {
            read_rust_methods(outline, index);
            in_head = true;
        } else if (tokens_is(tokens, index, "type") && tokens_is(tokens, index + 2, "=")) {
            add_alias(outline, index + 1,
                      (TokenRange){index + 3, find_in_head(tokens, index, ";")});
        }
    }
    outline->starts = has_free_main(outline);
    outline->reads = tokens_mention(tokens, RUST_READING);
}
