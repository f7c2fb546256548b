#include "grading/similarity/clauses.h"

typedef struct {
    const SymbolFile *file;
    ClauseVisitor *visit;
    gpointer context;
    GArray *clause;
    unsigned depth;      /* of the brackets that are open in the clause */
    bool condition_next; /* in the first of the three parts of a `for` */
} Cutter;

static void append(GArray *clause, const char *spelling, guint32 line)
{
    Symbol symbol = symbol_spelt(spelling, strlen(spelling));
    symbol.line = line;
    g_array_append_val(clause, symbol);
}

/* Visits `[while] counter operation value`; the value is the clause from `first` to `end`. */
static void visit_counting(const Cutter *cutter, const char *operation, size_t first, size_t end)
{
    Symbol counter = symbol_at(cutter->clause, 1);
    g_autoptr(GArray) part = g_array_new(FALSE, FALSE, sizeof(Symbol));
    if (*operation == '<') {
        append(part, "while", counter.line);
    }
    g_array_append_val(part, counter);
    append(part, operation, counter.line);
    if (first < end) {
        g_array_append_vals(part, &g_array_index(cutter->clause, Symbol, first), end - first);
    } else {
        append(part, *operation == '=' ? "0" : "1", counter.line);
    }
    cutter->visit(part, cutter->context);
}

/* For `for i in range(a, b)` and `for i in a..b`. False if the clause is anything else. */
static bool visit_range(const Cutter *cutter)
{
    const GArray *clause = cutter->clause;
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
    visit_counting(cutter, "=", first, separator);
    visit_counting(cutter, "<", MAX(first, separator + 1), end);
    visit_counting(cutter, "+=", 0, 0);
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

static void end_clause(Cutter *cutter)
{
    if (cutter->clause->len > 0 && !is_import(cutter->clause)) {
        bool was_range = visit_range(cutter);
        if (!was_range) {
            cutter->visit(cutter->clause, cutter->context);
        }
    }
    g_array_set_size(cutter->clause, 0);
    cutter->depth = 0;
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
static size_t take_keyword(Cutter *cutter, size_t index)
{
    const GArray *symbols = cutter->file->symbols;
    Grammar grammar = cutter->file->grammar;
    Symbol keyword = symbol_at(symbols, index);
    bool is_for = symbol_is(keyword, "for");
    bool is_head = is_for || symbol_is(keyword, "if") || symbol_is(keyword, "while") ||
                   symbol_is(keyword, "switch");
    bool has_parentheses = grammar == GRAMMAR_C || grammar == GRAMMAR_JAVASCRIPT;
    size_t used = 1;
    if (is_head && has_parentheses && symbol_is(symbol_at(symbols, index + 1), "(")) {
        used++;
    }
    if (is_for && grammar != GRAMMAR_PYTHON && has_three_parts(symbols, index + used)) {
        cutter->condition_next = true;
    } else if (is_for) {
        append(cutter->clause, "while", keyword.line);
    } else if (!symbol_is(keyword, "else")) {
        g_array_append_val(cutter->clause, keyword);
    }
    return used;
}

/* Whether the line end before the symbol stands for a semicolon. */
static bool follows_line_end(const Cutter *cutter, Symbol symbol)
{
    Grammar grammar = cutter->file->grammar;
    if (!symbol.opens_line || cutter->depth > 0 || grammar == GRAMMAR_C ||
        grammar == GRAMMAR_RUST) {
        return false;
    }
    if (grammar == GRAMMAR_PYTHON) {
        return true;
    }
    Symbol last = symbol_last(cutter->clause);
    if (last.kind == SYMBOL_OPERATOR && last.binding != BINDING_PREFIX) {
        return false;
    }
    /* In JavaScript, a line that starts with an operator continues the one before. */
    bool continues = symbol.kind == SYMBOL_OPERATOR && symbol.binding != BINDING_PREFIX;
    return grammar == GRAMMAR_GO || !continues;
}

/* As against a brace that opens a list of values. */
static bool opens_block(const Cutter *cutter)
{
    Symbol last = symbol_last(cutter->clause);
    bool expects_value = last.kind == SYMBOL_OPEN || symbol_is(last, "=") || symbol_is(last, ",") ||
                         symbol_is(last, "return");
    return cutter->file->grammar != GRAMMAR_PYTHON && !expects_value;
}

static bool is_separator(const Cutter *cutter, Symbol symbol)
{
    Grammar grammar = cutter->file->grammar;
    if (symbol_is(symbol, ";") || (symbol_is(symbol, "{") && opens_block(cutter))) {
        return true;
    }
    if (cutter->depth > 0) {
        return false;
    }
    if (symbol.kind == SYMBOL_CLOSE) {
        return true;
    }
    if (grammar == GRAMMAR_PYTHON) {
        return symbol_is(symbol, ":");
    }
    return grammar != GRAMMAR_GO && symbol_is(symbol, ",");
}

/* Returns how many symbols it used. */
static size_t take_symbol(Cutter *cutter, size_t index)
{
    Symbol symbol = symbol_at(cutter->file->symbols, index);
    if (follows_line_end(cutter, symbol)) {
        end_clause(cutter);
    }
    if (cutter->clause->len == 0 && symbol.kind == SYMBOL_KEYWORD) {
        return take_keyword(cutter, index);
    }
    if (is_separator(cutter, symbol)) {
        end_clause(cutter);
        if (cutter->condition_next && symbol_is(symbol, ";")) {
            append(cutter->clause, "while", symbol.line);
            cutter->condition_next = false;
        }
        return 1;
    }
    cutter->depth += (symbol.kind == SYMBOL_OPEN) - (symbol.kind == SYMBOL_CLOSE);
    g_array_append_val(cutter->clause, symbol);
    if (cutter->clause->len == CLAUSE_MAX_SYMBOLS) {
        unsigned depth = cutter->depth;
        end_clause(cutter);
        cutter->depth = depth;
    }
    return 1;
}

void clauses_visit(const SymbolFile *file, ClauseVisitor *visit, gpointer context)
{
    g_autoptr(GArray) clause = g_array_new(FALSE, FALSE, sizeof(Symbol));
    Cutter cutter = {file, visit, context, .clause = clause};
    for (size_t index = 0; index < file->symbols->len;) {
        index += take_symbol(&cutter, index);
    }
    end_clause(&cutter);
}
