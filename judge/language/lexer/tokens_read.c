/*
 * Cuts a text into tokens. Each `past_` function gets the start of one thing and returns its end.
 * The lexer never goes back, so its time is linear in the text.
 */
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

/* JavaScript's `a ${b} c`, where a backquote between the braces ends nothing. */
static const char *past_template(const char *at)
{
    unsigned depth = 0;
    for (at++; *at && (*at != '`' || depth > 0); at = past_escape(at)) {
        if (*at == '{' && (depth > 0 || at[-1] == '$')) {
            depth++;
        } else if (*at == '}' && depth > 0) {
            depth--;
        }
    }
    return *at ? at + 1 : at;
}

/* JavaScript's /a[/]b/. */
static const char *past_regex(const char *at)
{
    bool in_class = false;
    for (at++; *at && *at != '\n' && (*at != '/' || in_class); at = past_escape(at)) {
        if (*at == '[' || *at == ']') {
            in_class = *at == '[';
        }
    }
    return *at == '/' ? at + 1 : at;
}

/* Whether the word before the quote is R or the like. In COLOR"text" it is a macro. */
static bool follows_raw_prefix(const char *text, const char *quote)
{
    static const char *const PREFIXES[] = {"R", "LR", "uR", "UR", "u8R"};
    const char *word = quote;
    while (word > text && is_in_word(word[-1])) {
        word--;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(PREFIXES); index++) {
        if (begins(word, PREFIXES[index]) && word + strlen(PREFIXES[index]) == quote) {
            return true;
        }
    }
    return false;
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
    if (*at != '\'') {
        return NULL;
    }
    bool is_lifetime = (g_ascii_isalpha(at[1]) || at[1] == '_') && at[2] != '\'';
    return is_lifetime ? NULL : past_quoted(at, "'");
}

static const char *past_nested_comment(const char *at)
{
    unsigned depth = 1;
    for (at += 2; *at && depth > 0;) {
        if (begins(at, "/*")) {
            depth++;
            at += 2;
        } else if (begins(at, "*/")) {
            depth--;
            at += 2;
        } else {
            at++;
        }
    }
    return at;
}

static const char *past_directive(const char *at)
{
    while (*at && *at != '\n' && !begins(at, "//")) {
        if (*at == '"') {
            at = past_quoted(at, "\"");
        } else if (begins(at, "/*")) {
            at = past(at + 2, "*/");
        } else {
            at = past_escape(at);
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

/* NULL if no string, character or regular expression starts here. */
static const char *past_literal(const Lexer *lexer)
{
    const char *at = lexer->at;
    Syntax syntax = lexer->syntax;
    if (syntax == SYNTAX_RUST) {
        return past_rust_literal(at);
    }
    if (syntax == SYNTAX_GO && *at == '`') {
        return past(at + 1, "`");
    }
    if (syntax == SYNTAX_C && *at == '"' && follows_raw_prefix(lexer->tokens->text, at)) {
        return past_raw_string(at);
    }
    if (syntax == SYNTAX_JAVASCRIPT && *at == '`') {
        return past_template(at);
    }
    if (syntax == SYNTAX_JAVASCRIPT && *at == '/' && expects_value(lexer->tokens)) {
        return past_regex(at);
    }
    if (*at != '"' && *at != '\'') {
        return NULL;
    }
    bool has_triple_quotes = syntax == SYNTAX_PYTHON || syntax == SYNTAX_JAVA;
    if (has_triple_quotes && at[1] == *at && at[2] == *at) {
        return past_quoted(at, (char[]){*at, *at, *at, '\0'});
    }
    return past_quoted(at, (char[]){*at, '\0'});
}

static const char *past_word(const char *at, Syntax syntax)
{
    bool has_separators = syntax == SYNTAX_C && g_ascii_isdigit(*at);
    while (is_in_word(*at) || (has_separators && *at == '\'' && g_ascii_isalnum(at[1]))) {
        at++;
    }
    return at;
}

static const char *past_punctuation(const char *at)
{
    static const char *const LONG[] = {"...", "::", "->", "=>", "==", "++", "--"};
    for (size_t index = 0; index < G_N_ELEMENTS(LONG); index++) {
        if (begins(at, LONG[index])) {
            return at + strlen(LONG[index]);
        }
    }
    return at + 1;
}

/* Skips one byte of white space, or one comment. Returns false if a token starts here. */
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

/* Tracks the blocks that the compiler will skip, where authors keep a main for their own use. */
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

static void pair_bracket(Lexer *lexer, char bracket, guint32 index)
{
    Tokens *tokens = lexer->tokens;
    GArray *open = lexer->open;
    if (strchr("([{", bracket)) {
        g_array_append_val(open, index);
        return;
    }
    if (!strchr(")]}", bracket)) {
        return;
    }
    if (open->len == 0) {
        tokens->balanced = false;
        return;
    }
    guint32 opener_index = g_array_index(open, guint32, open->len - 1);
    Token *opener = &g_array_index(tokens->list, Token, opener_index);
    opener->last = index;
    g_array_set_size(open, open->len - 1);
    char expected = strchr("()[]{}", tokens->text[opener->offset])[1];
    if (bracket != expected) {
        tokens->balanced = false;
    }
}

static const char *past_token(Lexer *lexer, TokenKind *kind)
{
    const char *at = lexer->at;
    const char *end = past_literal(lexer);
    if (end) {
        *kind = TOKEN_LITERAL;
        return end;
    }
    if (lexer->syntax == SYNTAX_C && *at == '#') {
        *kind = TOKEN_DIRECTIVE;
        follow_condition(lexer);
        return past_directive(at);
    }
    if (lexer->syntax == SYNTAX_RUST && begins(at, "#[")) {
        *kind = TOKEN_DIRECTIVE;
        return past(at, "]");
    }
    if (is_in_word(*at)) {
        *kind = g_ascii_isdigit(*at) ? TOKEN_LITERAL : TOKEN_WORD;
        return past_word(at, lexer->syntax);
    }
    *kind = TOKEN_PUNCTUATION;
    return past_punctuation(at);
}

static void read_token(Lexer *lexer)
{
    Tokens *tokens = lexer->tokens;
    const char *at = lexer->at;
    TokenKind kind = TOKEN_NONE;
    bool was_hidden = lexer->hidden_depth > 0;
    const char *end = past_token(lexer, &kind);
    if (lexer->hidden_depth == 0) {
        Token token = {
            .offset = at - tokens->text,
            .length = end - at,
            .last = tokens->count,
            .kind = kind,
            .opens_line = lexer->opens_line,
            .ends_skipped_block = was_hidden,
        };
        g_array_append_val(tokens->list, token);
        pair_bracket(lexer, *at, tokens->count++);
    }
    lexer->opens_line = false;
    lexer->at = end;
}

static Lexer lexer_start(const char *text, size_t size, Syntax syntax)
{
    Tokens *tokens = g_new(Tokens, 1);
    *tokens = (Tokens){
        .text = g_strndup(text ?: "", size),
        .list = g_array_new(FALSE, FALSE, sizeof(Token)),
        .balanced = true,
    };
    return (Lexer){
        .tokens = tokens,
        .syntax = syntax == SYNTAX_UNKNOWN ? SYNTAX_C : syntax,
        .at = tokens->text,
        .opens_line = true,
        .open = g_array_new(FALSE, FALSE, sizeof(guint32)),
    };
}

static void number_lines(Tokens *tokens)
{
    guint32 line = 1;
    size_t counted = 0;
    for (size_t index = 0; index < tokens->list->len; index++) {
        Token *token = &g_array_index(tokens->list, Token, index);
        for (; counted < token->offset; counted++) {
            line += tokens->text[counted] == '\n';
        }
        token->line = line;
    }
}

/* A bracket that is still open holds all the rest of the text. */
static Tokens *lexer_finish(Lexer *lexer)
{
    Tokens *tokens = lexer->tokens;
    for (size_t index = 0; index < lexer->open->len; index++) {
        guint32 opener = g_array_index(lexer->open, guint32, index);
        g_array_index(tokens->list, Token, opener).last = tokens->count;
        tokens->balanced = false;
    }
    g_array_unref(lexer->open);
    number_lines(tokens);
    return tokens;
}

Tokens *tokens_read(const char *text, size_t size, Syntax syntax)
{
    Lexer lexer = lexer_start(text, size, syntax);
    while (*lexer.at) {
        if (!skip_blank(&lexer)) {
            read_token(&lexer);
        }
    }
    return lexer_finish(&lexer);
}

static bool holds(const char *start, const char *end, const char *text)
{
    return memmem(start, end - start, text, strlen(text)) != NULL;
}

/* A backslash or its trigraph joins the next line to this one, even with white space after it. */
static bool may_join_next_line(const char *start, const char *end)
{
    if (!holds(start, end, "\\") && !holds(start, end, "?\?/")) {
        return false;
    }
    return strchr("\\ \t\v\f", end[-1]) || begins(end - strlen("?\?/"), "?\?/");
}

/* Whether a C compiler, under any flags, skips just this text as skip_blank did. */
static bool is_blank_to_any_compiler(const char *start, const char *end)
{
    if (begins(start, "//")) {
        /* A lone CR ends a line too. */
        return !holds(start, end, "\r") && !may_join_next_line(start, end);
    }
    if (begins(start, "/*")) {
        /* The star and the slash that end it may be on two joined lines. */
        return !holds(start + 2, end, "*\\") && !holds(start + 2, end, "*?");
    }
    return strchr(" \t\n", *start) != NULL;
}

Tokens *tokens_read_first(const char *text, size_t size)
{
    Lexer lexer = lexer_start(text, size, SYNTAX_C);
    while (*lexer.at) {
        const char *start = lexer.at;
        if (!skip_blank(&lexer)) {
            read_token(&lexer);
            break;
        }
        if (!is_blank_to_any_compiler(start, lexer.at)) {
            break;
        }
    }
    return lexer_finish(&lexer);
}
