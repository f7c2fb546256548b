#include "engine/unit_tests/blanking.h"

/* No source has this byte for a purpose. */
#define BLANK '\x7f'

/* Just past the token, and past the rest of its line if no other token is on that. */
static size_t find_end(const Tokens *tokens, size_t index)
{
    Token token = tokens_at(tokens, index);
    size_t end = token.offset + token.length;
    size_t line_end = end + strcspn(tokens->text + end, "\n");
    bool is_last = index + 1 >= tokens->count || tokens_at(tokens, index + 1).offset > line_end;
    bool opens_comment = g_strstr_len(tokens->text + end, (gssize)(line_end - end), "/*");
    return is_last && !opens_comment ? line_end : end;
}

static void blank(char *text, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++) {
        if (text[at] != '\n') {
            text[at] = BLANK;
        }
    }
}

void blanking_remove(char *text, const Tokens *tokens, TokenRange range)
{
    blank(text, range.first > 0 ? find_end(tokens, range.first - 1) : 0,
          find_end(tokens, range.end - 1));
}

void blanking_replace(char *text, const Tokens *tokens, TokenRange range, const char *filler)
{
    blanking_remove(text, tokens, range);
    size_t offset = tokens_at(tokens, range.first).offset;
    for (size_t at = offset; at > 0 && strchr(" \t", tokens->text[at - 1]); at--) {
        text[at - 1] = tokens->text[at - 1];
    }
    bool has_room = strcspn(tokens->text + offset, "\n") >= strlen(filler);
    for (const char *at = has_room ? filler : "0"; *at; at++) {
        text[offset++] = *at;
    }
}

void blanking_remove_tokens(char *text, const Tokens *tokens, TokenRange range)
{
    for (size_t index = range.first; index < range.end; index++) {
        Token token = tokens_at(tokens, index);
        blank(text, token.offset, token.offset + token.length);
    }
}

bool blanking_has_removed(const char *text, const Tokens *tokens, size_t index)
{
    size_t offset = tokens_at(tokens, index).offset;
    return text[offset] != tokens->text[offset];
}

GBytes *blanking_finish(char *text)
{
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        if (*at != BLANK) {
            text[length++] = *at;
        }
    }
    return g_bytes_new_take(text, length);
}
