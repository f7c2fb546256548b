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

void blanking_remove(char *text, const Tokens *tokens, TokenRange range)
{
    size_t start = range.first > 0 ? find_end(tokens, range.first - 1) : 0;
    size_t end = find_end(tokens, range.end - 1);
    for (size_t at = start; at < end; at++) {
        if (text[at] != '\n') {
            text[at] = BLANK;
        }
    }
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
