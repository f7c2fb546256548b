#include "language/lexer/directive.h"

/* `words` are those of a directive, or NULL. A backslash escapes nothing in a header's name. */
static char *read_include(const Tokens *words, char opening, char closing)
{
    if (!words || words->count < 2 || !tokens_is(words, 0, "include")) {
        return NULL;
    }
    const char *start = words->text + tokens_at(words, 1).offset;
    if (*start != opening) {
        return NULL;
    }
    const char *end = strchr(start + 1, closing);
    if (!end || end == start + 1) {
        return NULL;
    }
    return g_strndup(start + 1, end - start - 1);
}

char *directive_quoted_include(const Tokens *tokens, size_t index)
{
    g_autoptr(Tokens) words = tokens_read_directive(tokens, index);
    return read_include(words, '"', '"');
}

char *directive_system_include(const Tokens *tokens, size_t index)
{
    g_autoptr(Tokens) words = tokens_read_directive(tokens, index);
    return read_include(words, '<', '>');
}

char *directive_defined_macro(const Tokens *tokens, size_t index)
{
    g_autoptr(Tokens) words = tokens_read_directive(tokens, index);
    if (!words || !tokens_is(words, 0, "define") || !tokens_is_word(words, 1)) {
        return NULL;
    }
    return tokens_text(words, 1);
}

/* Whether no comment and no joined line lies between the token and the one before it. */
static bool follows_only_spaces(const Tokens *words, size_t index)
{
    Token previous = tokens_at(words, index - 1);
    size_t gap = previous.offset + previous.length;
    return gap + strspn(words->text + gap, " \t") == tokens_at(words, index).offset;
}

bool directive_source_begins_with_include(GBytes *source, const char *header)
{
    g_autoptr(Tokens) first =
        tokens_read_first(g_bytes_get_data(source, NULL), g_bytes_get_size(source));
    g_autoptr(Tokens) words = tokens_read_directive(first, 0);
    if (!words || !follows_only_spaces(words, 0) || !follows_only_spaces(words, 1)) {
        return false;
    }
    g_autofree char *path = read_include(words, '<', '>') ?: read_include(words, '"', '"');
    return g_strcmp0(path, header) == 0;
}
