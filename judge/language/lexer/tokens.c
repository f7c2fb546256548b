#include "language/lexer/tokens.h"

#include "base/file.h"
#include "base/saved_text.h"

Syntax tokens_syntax_of(const char *file_name)
{
    static const char *const EXTENSIONS[] = {
        [SYNTAX_C] = " c cpp cc cxx c++ h hh hpp hxx h++ inc inl ipp tcc tpp txx ",
        [SYNTAX_JAVA] = " java ",
        [SYNTAX_PYTHON] = " py py2 py3 pyw ",
        [SYNTAX_JAVASCRIPT] = " js mjs cjs ts mts cts ",
        [SYNTAX_RUST] = " rs ",
        [SYNTAX_GO] = " go ",
    };
    g_autofree char *extension = g_ascii_strdown(file_extension(file_name), -1);
    g_autofree char *word = g_strconcat(" ", extension, " ", NULL);
    for (Syntax syntax = SYNTAX_C; syntax < SYNTAX_UNKNOWN; syntax++) {
        if (strstr(EXTENSIONS[syntax], word)) {
            return syntax;
        }
    }
    return SYNTAX_UNKNOWN;
}

Tokens *tokens_read_saved(GBytes *content, Syntax syntax)
{
    g_autoptr(GBytes) clean = saved_text_clean_source(content);
    return tokens_read(g_bytes_get_data(clean, NULL), g_bytes_get_size(clean), syntax);
}

/* Java's syntax is C's without directives. */
Tokens *tokens_read_directive(const Tokens *tokens, size_t index)
{
    Token token = tokens_at(tokens, index);
    if (token.kind != TOKEN_DIRECTIVE) {
        return NULL;
    }
    return tokens_read(tokens->text + token.offset + 1, token.length - 1, SYNTAX_JAVA);
}

void tokens_free(Tokens *tokens)
{
    g_free(tokens->text);
    g_array_unref(tokens->list);
    g_free(tokens);
}

Token tokens_at(const Tokens *tokens, size_t index)
{
    return index < tokens->list->len ? g_array_index(tokens->list, Token, index) : (Token){0};
}

bool tokens_is_word(const Tokens *tokens, size_t index)
{
    return tokens_at(tokens, index).kind == TOKEN_WORD;
}

char *tokens_text(const Tokens *tokens, size_t index)
{
    Token token = tokens_at(tokens, index);
    return g_strndup(tokens->text + token.offset, token.length);
}

unsigned tokens_line(const Tokens *tokens, size_t index)
{
    return MAX(tokens_at(tokens, index).line, 1);
}

size_t tokens_column(const Tokens *tokens, size_t index)
{
    size_t offset = tokens_at(tokens, index).offset;
    size_t column = 0;
    while (column < offset && tokens->text[offset - column - 1] != '\n') {
        column++;
    }
    return column;
}

char *tokens_string(const Tokens *tokens, size_t index)
{
    Token token = tokens_at(tokens, index);
    const char *text = tokens->text + token.offset;
    if (token.kind != TOKEN_LITERAL || token.length < 2 || !strchr("\"'`", *text)) {
        return NULL;
    }
    return g_strndup(text + 1, token.length - 2);
}

bool tokens_is(const Tokens *tokens, size_t index, const char *choices)
{
    Token token = tokens_at(tokens, index);
    while (*choices && token.length > 0) {
        const char *end = strchrnul(choices, ' ');
        if (end - choices == token.length &&
            memcmp(choices, tokens->text + token.offset, token.length) == 0) {
            return true;
        }
        choices = *end ? end + 1 : end;
    }
    return false;
}

bool tokens_are_same(const Tokens *tokens, size_t one, size_t other)
{
    Token first = tokens_at(tokens, one);
    Token second = tokens_at(tokens, other);
    return first.length == second.length &&
           memcmp(tokens->text + first.offset, tokens->text + second.offset, first.length) == 0;
}

size_t tokens_after(const Tokens *tokens, size_t index)
{
    return MAX(index, tokens_at(tokens, index).last) + 1;
}

TokenRange tokens_inside(const Tokens *tokens, size_t index)
{
    return (TokenRange){index + 1, MAX(index + 1, tokens_at(tokens, index).last)};
}

size_t tokens_find(const Tokens *tokens, TokenRange range, const char *choices)
{
    for (size_t index = range.first; index < range.end; index = tokens_after(tokens, index)) {
        if (tokens_is(tokens, index, choices)) {
            return index;
        }
    }
    return range.end;
}

static bool holds_any(const char *text, size_t length, char *const *words)
{
    for (; *words; words++) {
        if (memmem(text, length, *words, strlen(*words))) {
            return true;
        }
    }
    return false;
}

bool tokens_mention(const Tokens *tokens, const char *choices)
{
    g_auto(GStrv) words = g_strsplit(choices, " ", -1);
    for (size_t index = 0; index < tokens->count; index++) {
        Token token = tokens_at(tokens, index);
        if (token.kind == TOKEN_DIRECTIVE) {
            if (holds_any(tokens->text + token.offset, token.length, words)) {
                return true;
            }
        } else if (token.kind != TOKEN_PUNCTUATION && tokens_is(tokens, index, choices)) {
            return true;
        }
    }
    return false;
}

bool tokens_equal(const Tokens *one, const Tokens *other)
{
    for (size_t index = 0; index < MAX(one->count, other->count); index++) {
        Token first = tokens_at(one, index);
        Token second = tokens_at(other, index);
        if (first.length != second.length ||
            memcmp(one->text + first.offset, other->text + second.offset, first.length) != 0) {
            return false;
        }
    }
    return true;
}

char *tokens_quote(const Tokens *tokens, TokenRange range)
{
    if (range.first >= range.end || range.end > tokens->count) {
        return g_strdup("");
    }
    Token first = tokens_at(tokens, range.first);
    Token last = tokens_at(tokens, range.end - 1);
    return g_strndup(tokens->text + first.offset, last.offset + last.length - first.offset);
}

static void append_gap(GString *code, const char *gap, size_t length)
{
    if (code->len > 0 && memchr(gap, '\n', length)) {
        g_string_append_c(code, '\n');
    }
    if (length > 0 && gap[length - 1] != '\n') {
        g_string_append_c(code, ' ');
    }
}

char *tokens_code(const Tokens *tokens)
{
    size_t done = g_str_has_prefix(tokens->text, "#!") ? strcspn(tokens->text, "\n") : 0;
    GString *code = g_string_new_len(tokens->text, (gssize)done);
    for (size_t index = 0; index < tokens->count; index++) {
        Token token = tokens_at(tokens, index);
        const char *text = tokens->text + token.offset;
        append_gap(code, tokens->text + done, token.offset - done);
        if (token.kind == TOKEN_LITERAL && !g_ascii_isdigit(*text)) {
            g_string_append_printf(code, "%c%c", *text, *text);
        } else {
            g_string_append_len(code, text, token.length);
        }
        done = token.offset + token.length;
    }
    return g_string_free(code, FALSE);
}
