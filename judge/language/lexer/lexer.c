/* tokens_read. Each step consumes all that it looks at, so no text is scanned twice. */
#include "language/lexer/tokens.h"

enum { MAX_RAW_DELIMITER = 16 };

typedef struct {
    Tokens *tokens;
    Syntax syntax;
    const char *at;
    bool opens_line;
    GArray *open;          /* of guint32: the brackets that are not closed yet */
    unsigned hidden_depth; /* of the #if blocks, from one that the compiler will skip inwards */
} Lexer;

static bool begins(const char *at, const char *text)
{
    return *at == *text && strncmp(at, text, strlen(text)) == 0;
}

static bool is_in_word(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static const char *past(const char *at, const char *closing)
{
    while (*at && !begins(at, closing)) {
        at++;
    }
    return *at ? at + strlen(closing) : at;
}

static const char *past_escape(const char *at)
{
    return at + (*at == '\\' && at[1] ? 2 : 1);
}

static const char *past_quoted(const char *at, const char *quote)
{
    bool one_line = !quote[1];
    for (at += strlen(quote); *at && !(one_line && *at == '\n'); at = past_escape(at)) {
        if (begins(at, quote)) {
            return at + strlen(quote);
        }
    }
    return at;
}

static const char *past_template(const char *at)
{
    unsigned depth = 0;
    for (at++; *at && (*at != '`' || depth > 0); at = past_escape(at)) {
        depth += *at == '{' && (depth > 0 || at[-1] == '$');
        depth -= *at == '}' && depth > 0;
    }
    return *at ? at + 1 : at;
}

static const char *past_pattern(const char *at)
{
    bool in_class = false;
    for (at++; *at && *at != '\n' && (*at != '/' || in_class); at = past_escape(at)) {
        in_class = *at == '[' || (in_class && *at != ']');
    }
    return *at == '/' ? at + 1 : at;
}

/* C++'s R"tag(...)tag", from its quote. */
static const char *past_raw_string(const char *at)
{
    size_t length = 0;
    while (length < MAX_RAW_DELIMITER && at[1 + length] && at[1 + length] != '(') {
        length++;
    }
    g_autofree char *closing = g_strdup_printf(")%.*s\"", (int)length, at + 1);
    return past(at, closing);
}

/* Rust's r#"..."#, from its r. NULL if none starts here. */
static const char *past_rust_raw_string(const char *at)
{
    size_t hashes = 0;
    while (hashes < MAX_RAW_DELIMITER && at[1 + hashes] == '#') {
        hashes++;
    }
    if (at[1 + hashes] != '"') {
        return NULL;
    }
    g_autofree char *closing = g_strdup_printf("\"%.*s", (int)hashes, at + 1);
    return past(at + 2 + hashes, closing);
}

/* A string may span lines, and the apostrophe of a lifetime opens nothing. */
static const char *past_rust_literal(const char *at)
{
    if (*at == 'r' || begins(at, "br")) {
        return past_rust_raw_string(strchr(at, 'r'));
    }
    if (*at == '"') {
        for (at++; *at && *at != '"';) {
            at = past_escape(at);
        }
        return *at ? at + 1 : at;
    }
    bool is_lifetime = *at == '\'' && (g_ascii_isalpha(at[1]) || at[1] == '_') && at[2] != '\'';
    return *at == '\'' && !is_lifetime ? past_quoted(at, "'") : NULL;
}

static const char *past_nested_comment(const char *at)
{
    unsigned depth = 1;
    for (at += 2; *at && depth > 0;) {
        int change = begins(at, "/*") - begins(at, "*/");
        depth += change;
        at += change ? 2 : 1;
    }
    return at;
}

static const char *past_directive(const char *at)
{
    while (*at && *at != '\n' && !begins(at, "//")) {
        if (*at == '"') {
            at = past_quoted(at, "\"");
        } else {
            at = begins(at, "/*") ? past(at + 2, "*/") : past_escape(at);
        }
    }
    return at;
}

/* After a value, a slash divides. */
static bool expects_value(const Tokens *tokens)
{
    size_t previous = tokens->count - 1;
    TokenKind kind = tokens_at(tokens, previous).kind;
    if (kind == TOKEN_WORD) {
        return tokens_is(tokens, previous, "return typeof case");
    }
    return kind != TOKEN_LITERAL && !tokens_is(tokens, previous, ") ] ++ -- !");
}

/* NULL if no string or pattern starts here. */
static const char *past_literal(const Lexer *lexer)
{
    const char *at = lexer->at;
    bool is_script = lexer->syntax == SYNTAX_JAVASCRIPT;
    if (lexer->syntax == SYNTAX_RUST) {
        return past_rust_literal(at);
    }
    if (lexer->syntax == SYNTAX_GO && *at == '`') {
        return past(at + 1, "`");
    }
    if (*at == '"' && lexer->syntax == SYNTAX_C && at > lexer->tokens->text && at[-1] == 'R') {
        return past_raw_string(at);
    }
    if (*at == '"' || *at == '\'') {
        bool has_triples = lexer->syntax == SYNTAX_PYTHON || lexer->syntax == SYNTAX_JAVA;
        bool triple = has_triples && at[1] == *at && at[2] == *at;
        return past_quoted(at, (char[]){*at, triple ? *at : '\0', *at, '\0'});
    }
    if (is_script && *at == '`') {
        return past_template(at);
    }
    return is_script && *at == '/' && expects_value(lexer->tokens) ? past_pattern(at) : NULL;
}

static const char *past_word(const char *at, Syntax syntax)
{
    bool has_separators = syntax == SYNTAX_C && g_ascii_isdigit(*at);
    while (is_in_word(*at) || (has_separators && *at == '\'' && g_ascii_isalnum(at[1]))) {
        at++;
    }
    return at;
}

static const char *past_mark(const char *at)
{
    static const char *const LONG[] = {"...", "::", "->", "=>", "==", "++", "--"};
    for (size_t index = 0; index < G_N_ELEMENTS(LONG); index++) {
        if (begins(at, LONG[index])) {
            return at + strlen(LONG[index]);
        }
    }
    return at + 1;
}

static bool skip_blank(Lexer *lexer)
{
    const char *at = lexer->at;
    bool is_python = lexer->syntax == SYNTAX_PYTHON;
    if (g_ascii_isspace(*at) || begins(at, "\\\n")) {
        lexer->opens_line = lexer->opens_line || *at == '\n';
        lexer->at = past_escape(at);
    } else if (begins(at, is_python ? "#" : "//") || begins(at, "#!")) {
        lexer->at = strchrnul(at, '\n');
    } else if (!is_python && begins(at, "/*")) {
        lexer->at = lexer->syntax == SYNTAX_RUST ? past_nested_comment(at) : past(at + 2, "*/");
    }
    return lexer->at != at;
}

/* Authors keep a main for their own machine in such blocks. */
static void follow_condition(Lexer *lexer)
{
    const char *name = lexer->at + 1 + strspn(lexer->at + 1, " \t");
    if (lexer->hidden_depth == 0) {
        lexer->hidden_depth = begins(name, "if 0") || begins(name, "ifndef ONLINE_JUDGE") ||
                              begins(name, "ifdef LOCAL");
    } else if (begins(name, "if")) {
        lexer->hidden_depth++;
    } else if (begins(name, "endif") || (begins(name, "el") && lexer->hidden_depth == 1)) {
        lexer->hidden_depth--;
    }
}

static void pair_bracket(Lexer *lexer, char mark, guint32 index)
{
    Tokens *tokens = lexer->tokens;
    GArray *open = lexer->open;
    if (strchr("([{", mark)) {
        g_array_append_val(open, index);
    } else if (strchr(")]}", mark) && open->len == 0) {
        tokens->balanced = false;
    } else if (strchr(")]}", mark)) {
        Token *opener =
            &g_array_index(tokens->list, Token, g_array_index(open, guint32, open->len - 1));
        opener->last = index;
        tokens->balanced =
            tokens->balanced && strchr("()[]{}", tokens->text[opener->offset])[1] == mark;
        g_array_set_size(open, open->len - 1);
    }
}

static void read_token(Lexer *lexer)
{
    Tokens *tokens = lexer->tokens;
    const char *at = lexer->at;
    const char *end = past_literal(lexer);
    TokenKind kind = TOKEN_LITERAL;
    if (!end && *at == '#' && lexer->syntax == SYNTAX_C) {
        kind = TOKEN_DIRECTIVE;
        end = past_directive(at);
        follow_condition(lexer);
    } else if (!end && begins(at, "#[") && lexer->syntax == SYNTAX_RUST) {
        kind = TOKEN_DIRECTIVE;
        end = past(at, "]");
    } else if (!end && is_in_word(*at)) {
        kind = g_ascii_isdigit(*at) ? TOKEN_LITERAL : TOKEN_WORD;
        end = past_word(at, lexer->syntax);
    } else if (!end) {
        kind = TOKEN_MARK;
        end = past_mark(at);
    }
    if (lexer->hidden_depth == 0) {
        Token token = {at - tokens->text, end - at, tokens->count, kind, lexer->opens_line};
        g_array_append_val(tokens->list, token);
        pair_bracket(lexer, *at, tokens->count++);
    }
    lexer->opens_line = false;
    lexer->at = end;
}

Tokens *tokens_read(const char *text, size_t size, Syntax syntax)
{
    Tokens *tokens = g_new(Tokens, 1);
    *tokens = (Tokens){g_strndup(text ?: "", size), g_array_new(FALSE, FALSE, sizeof(Token)),
                       .balanced = true};
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint32));
    Syntax nearest = syntax == SYNTAX_UNKNOWN ? SYNTAX_C : syntax;
    Lexer lexer = {tokens, nearest, tokens->text, .opens_line = true, .open = open};
    while (*lexer.at) {
        if (!skip_blank(&lexer)) {
            read_token(&lexer);
        }
    }
    for (size_t index = 0; index < open->len; index++) {
        g_array_index(tokens->list, Token, g_array_index(open, guint32, index)).last =
            tokens->count;
        tokens->balanced = false;
    }
    return tokens;
}
