#include "engine/unit_tests/native/declarations.h"

enum { MAX_DEPTH = 64 };

typedef enum { BRACE_OF_VALUE, BRACE_OF_FUNCTION, BRACE_OF_CLASS, BRACE_OF_NAMESPACE } BraceKind;

static bool has(const Tokens *tokens, TokenRange range, const char *choices)
{
    return tokens_find(tokens, range, choices) < range.end;
}

/* In `Shape() : sides{3} {`, the first brace gives a member its value. */
static bool initialises_member(const Tokens *tokens, TokenRange head)
{
    bool has_list = false;
    for (size_t at = head.first; at < head.end; at++) {
        has_list |= tokens_is(tokens, at, ")") && tokens_is(tokens, at + 1, ":");
    }
    return has_list && !tokens_is(tokens, head.end - 1, ") }");
}

/* `head` is what its declaration has before the brace. */
static BraceKind classify_brace(const Tokens *tokens, TokenRange head)
{
    if (has(tokens, head, "=") && !has(tokens, head, "operator template")) {
        return BRACE_OF_VALUE;
    }
    if (has(tokens, head, "(")) {
        return initialises_member(tokens, head) ? BRACE_OF_VALUE : BRACE_OF_FUNCTION;
    }
    if (has(tokens, head, "namespace") || tokens_at(tokens, head.end - 1).kind == TOKEN_LITERAL) {
        return BRACE_OF_NAMESPACE;
    }
    bool is_class = has(tokens, head, "class struct") && !has(tokens, head, "enum");
    return is_class ? BRACE_OF_CLASS : BRACE_OF_VALUE;
}

static void add(GArray *list, const Tokens *tokens, TokenRange range, size_t body)
{
    CDeclaration declaration = {range, body, tokens_line(tokens, range.first),
                                tokens_line(tokens, range.end - 1)};
    g_array_append_val(list, declaration);
}

static void split(const Tokens *tokens, TokenRange range, unsigned depth, GArray *list)
{
    size_t first = range.first;
    for (size_t at = first; at < range.end && depth < MAX_DEPTH; at = tokens_after(tokens, at)) {
        size_t next = MIN(tokens_after(tokens, at), range.end);
        bool ends_label =
            tokens_is(tokens, at, ":") && tokens_is(tokens, first, "public protected private");
        if (ends_label || (at == first && tokens_at(tokens, at).kind == TOKEN_DIRECTIVE)) {
            first = next;
        } else if (tokens_is(tokens, at, ";")) {
            if (at > first) {
                add(list, tokens, (TokenRange){first, next}, 0);
            }
            first = next;
        } else if (tokens_is(tokens, at, "{")) {
            BraceKind kind = classify_brace(tokens, (TokenRange){first, at});
            if (kind == BRACE_OF_FUNCTION) {
                add(list, tokens, (TokenRange){first, next}, at);
            } else if (kind != BRACE_OF_VALUE) {
                split(tokens, tokens_inside(tokens, at), depth + 1, list);
            }
            if (kind == BRACE_OF_FUNCTION || kind == BRACE_OF_NAMESPACE) {
                first = next;
            }
        }
    }
    if (first < range.end) {
        add(list, tokens, (TokenRange){first, range.end}, 0);
    }
}

GArray *declarations_list(const Tokens *tokens)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(CDeclaration));
    split(tokens, (TokenRange){0, tokens->count}, 0, list);
    return list;
}

const CDeclaration *declarations_find(const GArray *declarations, unsigned line)
{
    for (size_t index = 0; index < declarations->len; index++) {
        const CDeclaration *declaration = &g_array_index(declarations, CDeclaration, index);
        if (declaration->first_line <= line && line <= declaration->last_line) {
            return declaration;
        }
    }
    return NULL;
}

size_t declarations_name(const Tokens *tokens, const CDeclaration *declaration)
{
    TokenRange rest = declaration->tokens;
    size_t open = tokens_find(tokens, rest, "(");
    while (open < rest.end && tokens_is(tokens, open - 1, "__attribute__")) {
        rest.first = tokens_after(tokens, open);
        open = tokens_find(tokens, rest, "(");
    }
    return open < rest.end && open > rest.first ? open - 1 : rest.end;
}

typedef struct {
    size_t start;
    size_t end;
    char *text;
} SourceEdit;

static void edit_clear(void *edit)
{
    g_free(((SourceEdit *)edit)->text);
}

SourceEdits *source_edits_new(void)
{
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(SourceEdit));
    g_array_set_clear_func(edits, edit_clear);
    return edits;
}

void source_edits_replace(SourceEdits *edits, const Tokens *tokens, TokenRange range,
                          const char *text)
{
    Token last = tokens_at(tokens, range.end - 1);
    SourceEdit edit = {tokens_at(tokens, range.first).offset, last.offset + last.length,
                       g_strdup(text)};
    g_array_append_val(edits, edit);
}

static int compare_edits(const void *one, const void *other)
{
    size_t first = ((const SourceEdit *)one)->start;
    size_t second = ((const SourceEdit *)other)->start;
    return (first > second) - (first < second);
}

GBytes *source_edits_apply(SourceEdits *edits, const Tokens *tokens)
{
    g_array_sort(edits, compare_edits);
    GString *text = g_string_new(NULL);
    size_t offset = 0;
    for (size_t index = 0; index < edits->len; index++) {
        const SourceEdit *edit = &g_array_index(edits, SourceEdit, index);
        if (edit->start < offset) {
            continue;
        }
        g_string_append_len(text, tokens->text + offset, (gssize)(edit->start - offset));
        g_string_append(text, edit->text);
        for (offset = edit->start; offset < edit->end; offset++) {
            if (tokens->text[offset] == '\n') {
                g_string_append_c(text, '\n');
            }
        }
    }
    g_string_append(text, tokens->text + offset);
    return g_string_free_to_bytes(text);
}
