#include "base/lexer.h"

#include "base/file.h"

typedef struct {
    const char *at;
    const char *end;
    unsigned line;
    bool is_python;
    bool has_lifetimes; /* Rust's 'a opens no literal */
} Lexer;

static const char *const LONG_SYMBOLS[] = {
    "===", "!==", "<<=", ">>=", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=",
    "*=",  "/=",  "%=",  "|=",  "&=", "^=", "<<", ">>", "->", "=>", "::", "//", "**", ":=",
};

bool token_is(const Token *token, const char *text)
{
    return token->length == strlen(text) && memcmp(token->start, text, token->length) == 0;
}

static bool take(Lexer *lexer, const char *text)
{
    size_t length = strlen(text);
    bool found = (size_t)(lexer->end - lexer->at) >= length && memcmp(lexer->at, text, length) == 0;
    lexer->at += found ? length : 0;
    return found;
}

/* With `one_line`, a missing `closing` does not swallow the rest of the file. */
static void skip_past(Lexer *lexer, const char *closing, bool escapes, bool one_line)
{
    while (lexer->at < lexer->end && !(one_line && *lexer->at == '\n') && !take(lexer, closing)) {
        lexer->at += escapes && *lexer->at == '\\' && lexer->at + 1 < lexer->end;
        lexer->line += *lexer->at++ == '\n';
    }
}

static bool skip_blank(Lexer *lexer)
{
    if (g_ascii_isspace(*lexer->at)) {
        lexer->line += *lexer->at++ == '\n';
    } else if (lexer->is_python ? take(lexer, "#") : take(lexer, "//") || take(lexer, "#include")) {
        skip_past(lexer, "\n", false, true);
    } else if (!lexer->is_python && take(lexer, "/*")) {
        skip_past(lexer, "*/", false, false);
    } else {
        return take(lexer, "\xef\xbb\xbf");
    }
    return true;
}

static bool take_text(Lexer *lexer)
{
    static const char *const QUOTES[] = {"\"\"\"", "'''", "`", "\"", "'"};
    if (lexer->has_lifetimes && lexer->end - lexer->at > 2 && lexer->at[0] == '\'' &&
        lexer->at[1] != '\\' && lexer->at[2] != '\'') {
        return false;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(QUOTES); index++) {
        if (take(lexer, QUOTES[index])) {
            skip_past(lexer, QUOTES[index], true, index >= 3);
            return true;
        }
    }
    return false;
}

static bool is_in_word(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static bool continues_number(const Lexer *lexer)
{
    char byte = *lexer->at;
    bool is_sign = (byte == '-' || byte == '+') && g_ascii_tolower(lexer->at[-1]) == 'e';
    bool before_digit = lexer->at + 1 < lexer->end && g_ascii_isdigit(lexer->at[1]);
    return (is_sign || byte == '.' || byte == '\'') && before_digit;
}

static TokenKind take_token(Lexer *lexer)
{
    bool is_number = g_ascii_isdigit(*lexer->at);
    if (is_in_word(*lexer->at)) {
        while (lexer->at < lexer->end &&
               (is_in_word(*lexer->at) || (is_number && continues_number(lexer)))) {
            lexer->at++;
        }
        return is_number ? TOKEN_NUMBER : TOKEN_WORD;
    }
    if (take_text(lexer)) {
        return TOKEN_TEXT;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(LONG_SYMBOLS); index++) {
        if (*lexer->at == *LONG_SYMBOLS[index] && take(lexer, LONG_SYMBOLS[index])) {
            return TOKEN_SYMBOL;
        }
    }
    lexer->at++;
    return TOKEN_SYMBOL;
}

GArray *lexer_split(const char *file_name, GBytes *source)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size) ?: "";
    const char *extension = file_extension(file_name);
    Lexer lexer = {text, text + size, 1, g_ascii_strncasecmp(extension, "py", 2) == 0,
                   g_ascii_strcasecmp(extension, "rs") == 0};
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    while (lexer.at < lexer.end) {
        if (!skip_blank(&lexer)) {
            Token token = {.start = lexer.at, .line = lexer.line};
            token.kind = take_token(&lexer);
            token.length = lexer.at - token.start;
            g_array_append_val(tokens, token);
        }
    }
    return tokens;
}
