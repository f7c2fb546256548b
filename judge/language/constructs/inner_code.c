#include "language/constructs/inner_code.h"

#define FORMAT_PREFIXES "f F rf fr Rf fR rF Fr RF FR"

static void append_line_ends(GString *text, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at == '\n') {
            g_string_append_c(text, '\n');
        }
    }
}

/* Appends the expression after the brace at `at`, and returns where the literal goes on. */
static const char *append_field(GString *text, const char *at, const char *end, Syntax syntax)
{
    const char *first = ++at;
    char quote = '\0';
    for (unsigned depth = 0; at < end; at++) {
        bool begins_format =
            syntax == SYNTAX_PYTHON && (*at == ':' || (*at == '!' && at[1] != '='));
        if (quote) {
            quote = *at == quote ? '\0' : quote;
        } else if (depth == 0 && (*at == '}' || begins_format)) {
            break;
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else if (strchr("([{", *at)) {
            depth++;
        } else if (strchr(")]}", *at) && depth > 0) {
            depth--;
        }
    }
    if (at == end) {
        append_line_ends(text, first, end);
    } else {
        g_string_append_printf(text, "(%.*s),", (int)(at - first), first);
    }
    return at;
}

static void append_fields(GString *text, const char *at, const char *end, Syntax syntax)
{
    g_string_append(text, "0+(");
    while (at < end) {
        if (syntax == SYNTAX_PYTHON && *at == '{' && at[1] == '{') {
            at += 2;
        } else if (*at == '{' && (syntax == SYNTAX_PYTHON || at[-1] == '$')) {
            at = append_field(text, at, end, syntax);
        } else {
            append_line_ends(text, at, at + 1);
            at++;
        }
    }
    g_string_append_c(text, ')');
}

/* The words of the code, and those in the bodies of its macros. */
static GHashTable *list_words(const Tokens *tokens)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < tokens->count; index++) {
        g_autoptr(Tokens) directive = tokens_read_directive(tokens, index);
        for (size_t inner = 2; directive && inner < directive->count; inner++) {
            g_hash_table_add(words, tokens_text(directive, inner));
        }
        if (tokens_is_word(tokens, index)) {
            g_hash_table_add(words, tokens_text(tokens, index));
        }
    }
    return words;
}

static void append_macro(GString *text, const Tokens *macro, GHashTable *used)
{
    g_autofree char *name = tokens_text(macro, 1);
    Token token = tokens_at(macro, 1);
    bool has_parameters = macro->text[token.offset + token.length] == '(';
    size_t first = has_parameters ? tokens_after(macro, 2) : 2;
    const char *end = strchr(macro->text, '\0');
    const char *body = end;
    if (first < macro->count && macro->balanced && g_hash_table_contains(used, name)) {
        body = macro->text + tokens_at(macro, first).offset;
    }
    g_string_append_printf(text, "void %s; {", name);
    append_line_ends(text, macro->text, body);
    g_autofree char *code = g_strdelimit(g_strdup(body), "#", ' ');
    g_string_append_printf(text, "%s ;}", code);
}

static bool is_formatted(const Tokens *tokens, size_t index, Syntax syntax)
{
    Token token = tokens_at(tokens, index);
    Token prefix = tokens_at(tokens, index - 1);
    if (token.kind != TOKEN_LITERAL) {
        return false;
    }
    if (syntax == SYNTAX_PYTHON) {
        return tokens_is(tokens, index - 1, FORMAT_PREFIXES) &&
               prefix.offset + prefix.length == token.offset;
    }
    return syntax == SYNTAX_JAVASCRIPT && tokens->text[token.offset] == '`';
}

Tokens *inner_code_read(GBytes *source, Syntax syntax)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(source, syntax);
    g_autoptr(GHashTable) used = syntax == SYNTAX_C ? list_words(tokens) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    const char *copied = tokens->text;
    for (size_t index = 0; index < tokens->count; index++) {
        const char *at = tokens->text + tokens_at(tokens, index).offset;
        const char *end = at + tokens_at(tokens, index).length;
        g_autoptr(Tokens) directive = used ? tokens_read_directive(tokens, index) : NULL;
        if (directive && tokens_is(directive, 0, "define") && tokens_is_word(directive, 1)) {
            g_string_append_len(text, copied, at - copied);
            append_macro(text, directive, used);
            copied = end;
        } else if (is_formatted(tokens, index, syntax)) {
            size_t prefix = syntax == SYNTAX_PYTHON ? tokens_at(tokens, index - 1).length : 0;
            g_string_append_len(text, copied, at - prefix - copied);
            append_fields(text, at, end, syntax);
            copied = end;
        }
    }
    g_string_append(text, copied);
    return tokens_read(text->str, text->len, syntax);
}
