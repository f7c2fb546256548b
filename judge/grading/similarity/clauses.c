#include "grading/similarity/clauses.h"

typedef struct {
    const SourceSymbols *file;
    ClauseVisitor *visit;
    gpointer context;
    GArray *clause;
    unsigned depth;      /* of the brackets that are open in the clause */
    bool condition_next; /* in the first of the three parts of a `for` */
} ClauseSplitter;

static void append(GArray *clause, const char *spelling, guint32 line)
{
    Symbol symbol = symbol_spelt(spelling, strlen(spelling));
    symbol.line = line;
    g_array_append_val(clause, symbol);
}

/* Visits `[while] counter operation value`; the value is the clause from `first` to `end`. */
static void visit_counting(const ClauseSplitter *splitter, const char *operation, size_t first,
                           size_t end)
{
    Symbol counter = symbol_at(splitter->clause, 1);
    g_autoptr(GArray) part = g_array_new(FALSE, FALSE, sizeof(Symbol));
    if (*operation == '<') {
        append(part, "while", counter.line);
    }
    g_array_append_val(part, counter);
    append(part, operation, counter.line);
    if (first < end) {
        g_array_append_vals(part, &g_array_index(splitter->clause, Symbol, first), end - first);
    } else {
        append(part, *operation == '=' ? "0" : "1", counter.line);
    }
    splitter->visit(part, splitter->context);
}

/* For `for i in range(a, b)` and `for i in a..b`. False if the clause is anything else. */
static bool visit_range(const ClauseSplitter *splitter)
{
    const GArray *clause = splitter->clause;
    if (!symbol_is(symbol_at(clause, 0), "while") || !symbol_is(symbol_at(clause, 2), "in")) {
        return false;
    }
    bool is_call = symbol_is(symbol_at(clause, 3), "range");
    size_t first = is_call ? 5 : 3;
    size_t end = clause->len - is_call;
    size_t separator = 0;
    unsigned separators = 0;
    int depth = 0;
    for (size_t index = first; index < end; index++) {
        Symbol symbol = symbol_at(clause, index);
        depth += (symbol.kind == SYMBOL_OPEN) - (symbol.kind == SYMBOL_CLOSE);
        if (depth == 0 && symbol_is(symbol, is_call ? "," : "..")) {
            separator = index;
            separators++;
        }
    }
    if (separators > 1 || (separators == 0 && !is_call)) {
        return false;
    }
    visit_counting(splitter, "=", first, separator);
    visit_counting(splitter, "<", MAX(first, separator + 1), end);
    visit_counting(splitter, "+=", 0, 0);
    return true;
}

static bool is_import(const GArray *clause)
{
    for (size_t index = 0; index < clause->len; index++) {
        if (symbol_is(symbol_at(clause, index), "import")) {
            return true;
        }
    }
    return false;
}

static void end_clause(ClauseSplitter *splitter)
{
    if (splitter->clause->len > 0 && !is_import(splitter->clause)) {
        bool was_range = visit_range(splitter);
        if (!was_range) {
            splitter->visit(splitter->clause, splitter->context);
        }
    }
    g_array_set_size(splitter->clause, 0);
    splitter->depth = 0;
}

static bool has_three_parts(const GArray *symbols, size_t first)
{
    int depth = 0;
    for (size_t index = first; index < first + CLAUSE_MAX_SYMBOLS && depth >= 0; index++) {
        Symbol symbol = symbol_at(symbols, index);
        if (symbol_is(symbol, ";") || symbol_is(symbol, "{")) {
            return symbol_is(symbol, ";");
        }
        depth += (symbol.kind == SYMBOL_OPEN) - (symbol.kind == SYMBOL_CLOSE);
    }
    return false;
}

/*
 * Takes the keyword that starts a clause, and returns how many symbols that used. The parenthesis
 * after `if` is dropped, so that its partner ends the clause whether or not a brace follows.
 */
static size_t take_keyword(ClauseSplitter *splitter, size_t index)
{
    const GArray *symbols = splitter->file->symbols;
    Syntax syntax = splitter->file->syntax;
    Symbol keyword = symbol_at(symbols, index);
    bool is_for = symbol_is(keyword, "for");
    bool is_head = is_for || symbol_is(keyword, "if") || symbol_is(keyword, "while") ||
                   symbol_is(keyword, "switch");
    bool has_parentheses = syntax == SYNTAX_C || syntax == SYNTAX_JAVASCRIPT;
    size_t used = 1;
    if (is_head && has_parentheses && symbol_is(symbol_at(symbols, index + 1), "(")) {
        used++;
    }
    if (is_for && syntax != SYNTAX_PYTHON && has_three_parts(symbols, index + used)) {
        splitter->condition_next = true;
    } else if (is_for) {
        append(splitter->clause, "while", keyword.line);
    } else if (!symbol_is(keyword, "else")) {
        g_array_append_val(splitter->clause, keyword);
    }
    return used;
}

/* Whether the line end before the symbol stands for a semicolon. */
static bool follows_line_end(const ClauseSplitter *splitter, Symbol symbol)
{
    Syntax syntax = splitter->file->syntax;
    if (!symbol.opens_line || splitter->depth > 0 || syntax == SYNTAX_C || syntax == SYNTAX_RUST) {
        return false;
    }
    if (syntax == SYNTAX_PYTHON) {
        return true;
    }
    Symbol last = symbol_last(splitter->clause);
    if (last.kind == SYMBOL_OPERATOR && last.binding != BINDING_PREFIX) {
        return false;
    }
    /* In JavaScript, a line that starts with an operator continues the one before. */
    bool continues = symbol.kind == SYMBOL_OPERATOR && symbol.binding != BINDING_PREFIX;
    return syntax == SYNTAX_GO || !continues;
}

/* Whether a brace here opens a block, and not a list of values. */
static bool opens_block(const ClauseSplitter *splitter)
{
    Symbol last = symbol_last(splitter->clause);
    bool expects_value = last.kind == SYMBOL_OPEN || symbol_is(last, "=") || symbol_is(last, ",") ||
                         symbol_is(last, "return");
    return splitter->file->syntax != SYNTAX_PYTHON && !expects_value;
}

static bool is_separator(const ClauseSplitter *splitter, Symbol symbol)
{
    Syntax syntax = splitter->file->syntax;
    if (symbol_is(symbol, ";") || (symbol_is(symbol, "{") && opens_block(splitter))) {
        return true;
    }
    if (splitter->depth > 0) {
        return false;
    }
    if (symbol.kind == SYMBOL_CLOSE) {
        return true;
    }
    if (syntax == SYNTAX_PYTHON) {
        return symbol_is(symbol, ":");
    }
    return syntax != SYNTAX_GO && symbol_is(symbol, ",");
}

/* Returns how many symbols it used. */
static size_t take_symbol(ClauseSplitter *splitter, size_t index)
{
    Symbol symbol = symbol_at(splitter->file->symbols, index);
    if (follows_line_end(splitter, symbol)) {
        end_clause(splitter);
    }
    if (splitter->clause->len == 0 && symbol.kind == SYMBOL_KEYWORD) {
        return take_keyword(splitter, index);
    }
    if (is_separator(splitter, symbol)) {
        end_clause(splitter);
        if (splitter->condition_next && symbol_is(symbol, ";")) {
            append(splitter->clause, "while", symbol.line);
            splitter->condition_next = false;
        }
        return 1;
    }
    splitter->depth += (symbol.kind == SYMBOL_OPEN) - (symbol.kind == SYMBOL_CLOSE);
    g_array_append_val(splitter->clause, symbol);
    if (splitter->clause->len == CLAUSE_MAX_SYMBOLS) {
        unsigned depth = splitter->depth;
        end_clause(splitter);
        splitter->depth = depth;
    }
    return 1;
}

void clauses_visit(const SourceSymbols *file, ClauseVisitor *visit, gpointer context)
{
    g_autoptr(GArray) clause = g_array_new(FALSE, FALSE, sizeof(Symbol));
    ClauseSplitter splitter = {file, visit, context, .clause = clause};
    for (size_t index = 0; index < file->symbols->len;) {
        index += take_symbol(&splitter, index);
    }
    end_clause(&splitter);
}
