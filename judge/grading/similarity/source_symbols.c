/*
 * The first pass spells each token in one way and notes which words the author brought in. The
 * second, when all files are known, drops types and tells the author's functions from a library's,
 * which cannot be renamed and so are worth keeping.
 */
#include "grading/similarity/source_symbols.h"

#include "base/saved_text.h"
#include "language/project/c_includes.h"

enum {
    MAX_TEXT_BYTES = 1024 * 1024,
    MAX_OPERATOR_BYTES = 3,
    MAX_TYPE_SYMBOLS = 40,
    MAX_SMALL_DIGITS = 2,
};

/* Sets of codes. */
typedef struct {
    GHashTable *functions; /* defined here */
    GHashTable *variables; /* used somewhere without being called */
} AuthorNames;

static Syntax choose_syntax(const char *file_name)
{
    Syntax syntax = tokens_syntax_of(file_name);
    switch (syntax) {
    case SYNTAX_PYTHON:
    case SYNTAX_JAVASCRIPT:
    case SYNTAX_RUST:
    case SYNTAX_GO:
        return syntax;
    default:
        return SYNTAX_C;
    }
}

static bool is_source(const Language *language, const char *file_name)
{
    if (language_claims(language, file_name)) {
        return true;
    }
    bool has_headers = language_claims(language, "a.c") || language_claims(language, "a.cpp");
    return has_headers && c_includes_is_header(file_name);
}

static Tokens *read_tokens(const BundleFile *file, size_t size)
{
    g_autoptr(GBytes) clean = saved_text_clean_source(file->content);
    return tokens_read(g_bytes_get_data(clean, NULL), MIN(size, g_bytes_get_size(clean)),
                       tokens_syntax_of(file->name));
}

static Symbol atom(const char *text, size_t length)
{
    return (Symbol){symbol_code(text, length), .kind = SYMBOL_ATOM};
}

/* A large number is mostly a bound or an infinity, which can be changed at will. */
static Symbol spell_literal(const char *text, size_t length)
{
    if (!g_ascii_isdigit(*text)) {
        return atom("\"", 1);
    }
    size_t digits = strspn(text, "0123456789");
    bool is_small =
        digits <= MAX_SMALL_DIGITS && digits + strspn(text + digits, "lLuUfn") >= length;
    return is_small ? atom(text, digits) : atom("100", 3);
}

/* The lexer cuts most operators into single marks. Sets `length` to that of the longest. */
static Symbol spell_mark(const char *text, guint32 *length)
{
    for (guint32 size = strnlen(text, MAX_OPERATOR_BYTES); size > *length; size--) {
        Symbol symbol = symbol_spelt(text, size);
        if (symbol.kind == SYMBOL_OPERATOR) {
            *length = size;
            return symbol;
        }
    }
    Symbol symbol = symbol_spelt(text, *length);
    return symbol.kind == SYMBOL_NAME ? atom(text, *length) : symbol;
}

/* A mark's token may grow, as above. */
static Symbol spell_token(const char *text, Token *token)
{
    if (token->kind == TOKEN_PUNCTUATION) {
        return spell_mark(text, &token->length);
    }
    if (token->kind == TOKEN_WORD) {
        return symbol_spelt(text, token->length);
    }
    return spell_literal(text, token->length);
}

static char first_byte(const Tokens *tokens, size_t index)
{
    return index < tokens->count ? tokens->text[tokens_at(tokens, index).offset] : '\0';
}

/* Whether the name at `index`, which a parenthesis follows, is defined there and not called. */
static bool is_definition(const Tokens *tokens, size_t index, const SourceSymbols *file)
{
    Symbol before = symbol_last(file->symbols);
    bool opens_line = tokens_at(tokens, index).opens_line;
    char after = first_byte(tokens, tokens_after(tokens, index + 1));
    if (!opens_line && (before.kind == SYMBOL_NAME || before.kind == SYMBOL_TYPE)) {
        return true;
    }
    if (file->syntax == SYNTAX_GO) {
        return !opens_line && symbol_is(before, ")");
    }
    if (after == '{') {
        return file->syntax != SYNTAX_RUST;
    }
    /* A TypeScript method with a return type. */
    return after == ':' && opens_line && file->syntax == SYNTAX_JAVASCRIPT;
}

/* Whether a function's body follows. It does not after a prototype or a constructor's call. */
static bool starts_function(const Tokens *tokens, size_t index, const SourceSymbols *file)
{
    if (first_byte(tokens, index + 1) != '(' || !is_definition(tokens, index, file)) {
        return false;
    }
    char after = first_byte(tokens, tokens_after(tokens, index + 1));
    return after != ';' && after != ',';
}

static void record_name(AuthorNames *names, const Tokens *tokens, size_t index,
                        const SourceSymbols *file)
{
    Token token = tokens_at(tokens, index);
    gpointer code = GUINT_TO_POINTER(symbol_code(tokens->text + token.offset, token.length));
    bool is_called = first_byte(tokens, index + 1) == '(';
    if (is_called && is_definition(tokens, index, file)) {
        g_hash_table_add(names->functions, code);
    } else if (!is_called && !symbol_is(symbol_last(file->symbols), ".")) {
        g_hash_table_add(names->variables, code);
    }
}

static void record_macro(AuthorNames *names, const Tokens *tokens, size_t index)
{
    g_autoptr(Tokens) words = tokens_read_directive(tokens, index);
    if (tokens_is(words, 0, "define") && tokens_is_word(words, 1)) {
        Token name = tokens_at(words, 1);
        guint32 code = symbol_code(words->text + name.offset, name.length);
        g_hash_table_add(names->functions, GUINT_TO_POINTER(code));
    }
}

/* Such as the f of f"{total}". */
static bool is_string_prefix(const char *text, Token token)
{
    return token.kind == TOKEN_WORD && token.length <= 2 && strchr("fFrRbBuUL", *text) &&
           (text[token.length] == '"' || text[token.length] == '\'');
}

static void spell_tokens(SourceSymbols *file, const Tokens *tokens, AuthorNames *names)
{
    size_t taken = 0;
    bool opens_line = false;
    for (size_t index = 0; index < tokens->count; index++) {
        Token token = tokens_at(tokens, index);
        const char *text = tokens->text + token.offset;
        opens_line = opens_line || token.opens_line;
        if (token.kind == TOKEN_DIRECTIVE) {
            record_macro(names, tokens, index);
        } else if (token.offset >= taken && !is_string_prefix(text, token)) {
            Symbol symbol = spell_token(text, &token);
            if (symbol.kind == SYMBOL_NAME) {
                record_name(names, tokens, index, file);
                symbol.starts_function = starts_function(tokens, index, file);
            }
            symbol.line = token.line;
            symbol.opens_line = opens_line;
            g_array_append_val(file->symbols, symbol);
            taken = token.offset + token.length;
            opens_line = false;
        }
    }
}

static bool is_word(Symbol symbol)
{
    return symbol.kind == SYMBOL_NAME || symbol.kind == SYMBOL_TYPE;
}

/* The index after the `<int, Node>` that starts at `first`, or `first` if none does. */
static size_t past_type_arguments(const GArray *symbols, size_t first)
{
    if (!symbol_is(symbol_at(symbols, first), "<")) {
        return first;
    }
    int depth = 0;
    for (size_t index = first; index < first + MAX_TYPE_SYMBOLS; index++) {
        Symbol symbol = symbol_at(symbols, index);
        int change = symbol_is(symbol, "<") - symbol_is(symbol, ">") - 2 * symbol_is(symbol, ">>");
        depth += change;
        if (depth <= 0) {
            return index + 1;
        }
        if (change == 0 && !is_word(symbol) && symbol.kind != SYMBOL_ATOM &&
            !symbol_is(symbol, ",") && !symbol_is(symbol, ".")) {
            break;
        }
    }
    return first;
}

/* How many symbols from `index` on only say what the word after them is: `int *`, `let`, `def`. */
static size_t qualifier_length(const SourceSymbols *file, size_t index)
{
    const GArray *symbols = file->symbols;
    Symbol first = symbol_at(symbols, index);
    if (!is_word(first)) {
        return 0;
    }
    size_t end = past_type_arguments(symbols, index + 1);
    while (first.kind == SYMBOL_TYPE && end < index + MAX_TYPE_SYMBOLS &&
           (symbol_is(symbol_at(symbols, end), "*") || symbol_is(symbol_at(symbols, end), "&"))) {
        end++;
    }
    Symbol next = symbol_at(symbols, end);
    bool is_apart = next.opens_line && file->syntax != SYNTAX_C;
    bool type_follows = file->syntax == SYNTAX_GO && next.kind == SYMBOL_TYPE;
    return is_word(next) && !is_apart && !type_follows ? end - index : 0;
}

/* How many symbols from `index` on say nothing: `std::`, or a type that follows its name. */
static size_t filler_length(const SourceSymbols *file, size_t index)
{
    Symbol first = symbol_at(file->symbols, index);
    Symbol next = symbol_at(file->symbols, index + 1);
    if (symbol_is(first, "std") && symbol_is(next, ".")) {
        return 2;
    }
    if (file->syntax == SYNTAX_GO) {
        return first.kind == SYMBOL_TYPE && !symbol_is(next, "(");
    }
    bool annotates = file->syntax != SYNTAX_C && (symbol_is(first, ":") || symbol_is(first, "."));
    if (annotates && next.kind == SYMBOL_TYPE && !next.opens_line) {
        return past_type_arguments(file->symbols, index + 2) - index;
    }
    return 0;
}

static Symbol resolve_name(const GArray *symbols, size_t index, const AuthorNames *names)
{
    Symbol symbol = symbol_at(symbols, index);
    gconstpointer code = GUINT_TO_POINTER(symbol.code);
    bool is_member = symbol_is(symbol_at(symbols, index - 1), ".");
    if (!symbol_is(symbol_at(symbols, index + 1), "(")) {
        /* A field is not the variable of the same name. */
        symbol.code += is_member && !symbol_is(symbol_at(symbols, index - 2), "std");
    } else if (!g_hash_table_contains(names->functions, code) &&
               (is_member || !g_hash_table_contains(names->variables, code))) {
        symbol.kind = SYMBOL_ATOM;
    }
    return symbol;
}

static void simplify(SourceSymbols *file, const AuthorNames *names)
{
    GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(Symbol), file->symbols->len);
    bool declared = false;
    bool opens_line = false;
    for (size_t index = 0; index < file->symbols->len;) {
        Symbol symbol = symbol_at(file->symbols, index);
        size_t qualifier = qualifier_length(file, index);
        size_t dropped = qualifier ?: filler_length(file, index);
        declared = declared || qualifier > 0;
        opens_line = opens_line || symbol.opens_line;
        if (dropped == 0) {
            if (symbol.kind == SYMBOL_NAME) {
                symbol = resolve_name(file->symbols, index, names);
            }
            symbol.declared = declared;
            symbol.opens_line = opens_line;
            g_array_append_val(kept, symbol);
            declared = false;
            opens_line = false;
        }
        index += MAX(dropped, 1);
    }
    g_array_unref(file->symbols);
    file->symbols = kept;
}

static void clear_file(gpointer file)
{
    g_array_unref(((SourceSymbols *)file)->symbols);
}

GArray *source_symbols_read(const Bundle *files, const Language *language)
{
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    AuthorNames names = {functions, variables};
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(SourceSymbols));
    g_array_set_clear_func(sources, clear_file);
    size_t left_bytes = MAX_TEXT_BYTES;
    for (unsigned index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        size_t size = MIN(g_bytes_get_size(file->content), left_bytes);
        if (size > 0 && is_source(language, file->name)) {
            SourceSymbols source = {index, choose_syntax(file->name),
                                    g_array_new(FALSE, FALSE, sizeof(Symbol))};
            g_autoptr(Tokens) tokens = read_tokens(file, size);
            spell_tokens(&source, tokens, &names);
            g_array_append_val(sources, source);
            left_bytes -= size;
        }
    }
    for (unsigned index = 0; index < sources->len; index++) {
        simplify(&g_array_index(sources, SourceSymbols, index), &names);
    }
    return sources;
}
