/* The outline of C, C++ and Java, where a function is a type, a name, brackets and a body. */
#include "language/outline/outline.h"

/* These bound the work on a source that is not what it seems. */
enum { MAX_NESTING = 8, MAX_HEAD_TOKENS = 48, MAX_ALIAS_BYTES = 200 };

#define C_READING                                                                             \
    "scanf scanf_s fscanf getchar getchar_unlocked getc fgetc gets fgets getline fread read " \
    "mmap stdin STDIN_FILENO cin wcin fopen ifstream"

typedef struct {
    const char *name; /* NULL at the top */
    const char *separator;
    bool is_class;
    int nesting;
} OutlineScope;

/* The brace that ends the head of a class or function, or else 0. */
static size_t find_body(const Tokens *tokens, size_t index, const char *never)
{
    for (int step = 0; step < MAX_HEAD_TOKENS && !tokens_is(tokens, index, never); step++) {
        if (tokens_is(tokens, index, "{")) {
            return index;
        }
        index = tokens_after(tokens, index);
    }
    return 0;
}

/* The same after a function's parameters, where a constructor may have `: size(0), items{} {`. */
static size_t find_function_body(const Tokens *tokens, size_t index)
{
    index += tokens_is(tokens, index, "noexcept");
    if (!tokens_is(tokens, index, ":")) {
        return find_body(tokens, index, "; ( =");
    }
    size_t body = find_body(tokens, index, ";");
    for (int step = 0; body && !tokens_is(tokens, body - 1, ") }"); step++) {
        body = step < MAX_HEAD_TOKENS ? find_body(tokens, tokens_after(tokens, body), ";") : 0;
    }
    return body;
}

static bool ends_other_text(const Tokens *tokens, size_t index)
{
    TokenKind kind = tokens_at(tokens, index).kind;
    bool ends_attribute = tokens_is(tokens, index, "]") && tokens_is(tokens, index - 1, "]");
    return kind == TOKEN_NONE || kind == TOKEN_DIRECTIVE || ends_attribute ||
           tokens_is(tokens, index, "; { } : )");
}

static void add_function(Outline *outline, size_t name, OutlineScope scope)
{
    const Tokens *tokens = outline->tokens;
    bool qualified = tokens_is(tokens, name - 1, "::") && tokens_is_word(tokens, name - 2);
    g_autofree char *class = qualified ? tokens_text(tokens, name - 2) : NULL;
    Definition *definition =
        outline_add(outline, name, class ?: scope.name, qualified || scope.is_class);
    definition->parameters = tokens_inside(tokens, name + 1);
    size_t result_end = qualified ? name - 2 : name;
    TokenRange result = {result_end, result_end};
    while (result.end - result.first < MAX_HEAD_TOKENS &&
           !ends_other_text(tokens, result.first - 1)) {
        result.first--;
    }
    definition->result = result;
}

static void scan(Outline *outline, TokenRange range, OutlineScope scope);

/* Returns the index of the body that it scanned, or 0 if no class or namespace begins here. */
static size_t scan_scope(Outline *outline, size_t index, OutlineScope outer)
{
    const Tokens *tokens = outline->tokens;
    bool is_class = tokens_is(tokens, index, "class struct interface enum");
    bool is_linkage = tokens_is(tokens, index, "extern") && tokens_is(tokens, index + 2, "{");
    if (!is_class && !is_linkage && !tokens_is(tokens, index, "namespace")) {
        return 0;
    }
    bool is_template_parameter = tokens_is(tokens, index - 1, "< ,");
    if (is_template_parameter || outer.nesting == MAX_NESTING) {
        return 0;
    }
    size_t body = find_body(tokens, index + 1, "; ( =");
    if (!body) {
        return 0;
    }
    g_autofree char *own =
        tokens_is_word(tokens, index + 1) ? tokens_text(tokens, index + 1) : NULL;
    g_autofree char *path = NULL;
    OutlineScope inner = {outer.name, outer.separator, is_class, outer.nesting + 1};
    if (own && outer.name) {
        path = g_strdup_printf("%.200s%s%s", outer.name, outer.separator, own);
        inner.name = path;
    } else if (own) {
        inner.name = own;
    }
    scan(outline, tokens_inside(tokens, body), inner);
    return body;
}

static void scan(Outline *outline, TokenRange range, OutlineScope scope)
{
    const Tokens *tokens = outline->tokens;
    for (size_t index = range.first; index < range.end; index = tokens_after(tokens, index)) {
        if (!tokens_is_word(tokens, index)) {
            continue;
        }
        size_t body = scan_scope(outline, index, scope);
        if (!body && tokens_is(tokens, index + 1, "(") && !tokens_is(tokens, index - 1, "@ new")) {
            body = find_function_body(tokens, tokens_after(tokens, index + 1));
            if (body) {
                add_function(outline, index, scope);
            }
        }
        if (body) {
            index = body;
        }
    }
}

static void add_alias(Outline *outline, char *name, char *text)
{
    if (strlen(text) <= MAX_ALIAS_BYTES) {
        g_hash_table_insert(outline->aliases, name, text);
    } else {
        g_free(name);
        g_free(text);
    }
}

static void read_macro(Outline *outline, size_t directive)
{
    g_autoptr(Tokens) words = tokens_read_directive(outline->tokens, directive);
    if (tokens_is(words, 0, "define") && tokens_is_word(words, 2)) {
        add_alias(outline, tokens_text(words, 1),
                  tokens_quote(words, (TokenRange){2, words->count}));
    }
    if (tokens_is(words, 0, "define") && tokens_mention(words, "main")) {
        outline->starts = true;
    }
}

/* Returns the index of its last token. */
static size_t read_type_alias(Outline *outline, size_t index)
{
    const Tokens *tokens = outline->tokens;
    size_t end = tokens_find(tokens, (TokenRange){index, tokens->count}, "; {");
    if (tokens_is(tokens, end, ";") && tokens_is(tokens, index, "typedef")) {
        add_alias(outline, tokens_text(tokens, end - 1),
                  tokens_quote(tokens, (TokenRange){index + 1, end - 1}));
    } else if (tokens_is(tokens, end, ";") && tokens_is(tokens, index + 2, "=")) {
        add_alias(outline, tokens_text(tokens, index + 1),
                  tokens_quote(tokens, (TokenRange){index + 3, end}));
    } else if (end == index + 3 && tokens_is(tokens, tokens_after(tokens, end) + 1, ";")) {
        /* typedef struct Tag {…} Name; */
        add_alias(outline, tokens_text(tokens, tokens_after(tokens, end)),
                  tokens_quote(tokens, (TokenRange){index + 1, end}));
    }
    return end;
}

static bool has_main(const Outline *outline)
{
    for (size_t index = 0; index < outline->definitions->len; index++) {
        if (strcmp(outline_definition(outline, index)->name, "main") == 0) {
            return true;
        }
    }
    return false;
}

/* A typing slip, or an old style, can keep main from looking like a definition. */
static bool declares_main(const Tokens *tokens)
{
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is(tokens, index, "main") &&
            tokens_is(tokens, index - 1, "int void signed int32_t") &&
            tokens_is(tokens, index + 1, "(")) {
            return true;
        }
    }
    return false;
}

void outline_c(Outline *outline)
{
    const Tokens *tokens = outline->tokens;
    scan(outline, (TokenRange){0, tokens->count}, (OutlineScope){.separator = "::"});
    outline->starts = has_main(outline) || declares_main(tokens);
    outline->reads = tokens_mention(tokens, C_READING);
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_at(tokens, index).kind == TOKEN_DIRECTIVE) {
            read_macro(outline, index);
        } else if (tokens_is(tokens, index, "typedef using")) {
            index = read_type_alias(outline, index);
        }
    }
}

void outline_java(Outline *outline)
{
    const Tokens *tokens = outline->tokens;
    scan(outline, (TokenRange){0, tokens->count}, (OutlineScope){.separator = "$"});
    outline->starts = has_main(outline) || declares_main(tokens);
    outline->reads = tokens_mention(tokens, "Scanner FileInputStream FileReader InputStreamReader");
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is(tokens, index, "System FileDescriptor") &&
            tokens_is(tokens, index + 2, "in console *")) {
            outline->reads = true;
        }
    }
}
