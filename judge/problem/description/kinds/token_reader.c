#include "problem/description/kinds/token_reader.h"

#include "base/text.h"

#include <math.h>

enum { SHOWN_CHARS = 24 };

TokenReader token_reader_start(GBytes *input)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(input, &size) ?: "";
    return (TokenReader){.at = text, .end = text + size, .line = 1};
}

void token_reader_next(TokenReader *reader)
{
    const char *at = reader->at;
    size_t line = reader->line;
    for (; at < reader->end && g_ascii_isspace(*at); at++) {
        line += *at == '\n';
    }
    reader->token = at;
    while (at < reader->end && !g_ascii_isspace(*at)) {
        at++;
    }
    reader->at = at;
    reader->length = at - reader->token;
    /* The end of the input is reported on the line of the last token. */
    if (reader->length > 0) {
        reader->line = line;
    }
}

void token_reader_next_quoted(TokenReader *reader)
{
    token_reader_next(reader);
    if (reader->length == 0 || reader->token[0] != '"') {
        return;
    }
    const char *at = reader->token + 1;
    while (at < reader->end && *at != '"' && *at != '\n') {
        bool escapes = *at == '\\' && at + 1 < reader->end && at[1] != '\n';
        at += escapes ? 2 : 1;
    }
    while (at < reader->end && !g_ascii_isspace(*at)) {
        at++;
    }
    reader->at = at;
    reader->length = at - reader->token;
}

bool token_reader_is(const TokenReader *reader, const char *word)
{
    return reader->length == strlen(word) && memcmp(reader->token, word, reader->length) == 0;
}

long double token_reader_integer(const TokenReader *reader)
{
    if (reader->length == 0 || reader->length > TOKEN_MAX_NUMBER_CHARS) {
        return NAN;
    }
    bool is_negative = reader->length > 1 && reader->token[0] == '-';
    long double number = 0;
    for (size_t index = is_negative ? 1 : 0; index < reader->length; index++) {
        if (!g_ascii_isdigit(reader->token[index])) {
            return NAN;
        }
        number = number * 10 + (reader->token[index] - '0');
    }
    return is_negative ? -number : number;
}

bool token_reader_reject(const TokenReader *reader, const char *subject, const char *wanted,
                         GError **error)
{
    if (reader->length == 0) {
        return error_input(error, "line %zu: %s must be %s, but the input ends", reader->line,
                           subject, wanted);
    }
    g_autofree char *found = text_quote(reader->token, reader->length, SHOWN_CHARS);
    return error_input(error, "line %zu: %s must be %s, not %s", reader->line, subject, wanted,
                       found);
}

bool token_reader_reject_value(const TokenReader *reader, const char *parameter_name,
                               const char *wanted, GError **error)
{
    g_autofree char *subject =
        g_strconcat(reader->in_container ? "each of " : "", parameter_name, NULL);
    return token_reader_reject(reader, subject, wanted, error);
}

bool token_reader_finish(TokenReader *reader, GError **error)
{
    token_reader_next(reader);
    if (reader->length == 0) {
        return true;
    }
    g_autofree char *found = text_quote(reader->token, reader->length, SHOWN_CHARS);
    return error_input(error, "line %zu: the input should end before %s", reader->line, found);
}
