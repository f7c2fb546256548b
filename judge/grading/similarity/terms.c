#include "grading/similarity/terms.h"

typedef struct {
    TermRoom *room;
    const GArray *clause;
    size_t next;
} Parser;

static const Term NOTHING = {.symbol.kind = SYMBOL_ATOM};

static Symbol spelt(const char *spelling)
{
    return symbol_spelt(spelling, strlen(spelling));
}

static const Term *keep(Parser *parser, Term term)
{
    Term *kept = &parser->room->terms[parser->room->count++];
    *kept = term;
    return kept;
}

static const Term *leaf(Parser *parser, Symbol symbol)
{
    guint32 shape = symbol.kind == SYMBOL_NAME ? 1 : symbol.code;
    return keep(parser, (Term){symbol, .shape = shape, .exact = symbol.code, .size = 1});
}

static bool commutes(Symbol symbol)
{
    return symbol_is(symbol, "+") || symbol_is(symbol, "*") || symbol_is(symbol, "==") ||
           symbol_is(symbol, "!=") || symbol_is(symbol, "&&") || symbol_is(symbol, "||") ||
           symbol_is(symbol, "&") || symbol_is(symbol, "|") || symbol_is(symbol, "^");
}

static const Term *join(Parser *parser, Symbol symbol, const Term *left, const Term *right)
{
    Term term = {symbol, {left, right}, .size = left->size + right->size};
    term.commutes = symbol.kind == SYMBOL_OPERATOR && commutes(symbol);
    bool swap = term.commutes && left->shape > right->shape;
    guint32 both =
        swap ? terms_mix(right->shape, left->shape) : terms_mix(left->shape, right->shape);
    term.shape = terms_mix(symbol.code, both);
    term.exact = terms_mix(symbol.code, terms_mix(left->exact, right->exact));
    return keep(parser, term);
}

/* `x = x + y` becomes `x += y`. */
static const Term *assign(Parser *parser, Symbol symbol, const Term *target, const Term *value)
{
    static const char *const SHORT[][2] = {{"+", "+="}, {"-", "-="}, {"*", "*="},
                                           {"/", "/="}, {"%", "%="}, {"//", "//="},
                                           {"&", "&="}, {"|", "|="}, {"^", "^="}};
    for (size_t row = 0; value->operands[0] && row < G_N_ELEMENTS(SHORT); row++) {
        bool is_first = value->operands[0]->exact == target->exact;
        bool is_second = value->commutes && value->operands[1]->exact == target->exact;
        if ((is_first || is_second) && symbol_is(value->symbol, SHORT[row][0])) {
            return join(parser, spelt(SHORT[row][1]), target, value->operands[is_first]);
        }
    }
    return join(parser, symbol, target, value);
}

static const Term *apply(Parser *parser, Symbol symbol, const Term *first, const Term *second)
{
    if (symbol_is(symbol, ">") || symbol_is(symbol, ">=")) {
        return join(parser, spelt(symbol_is(symbol, ">") ? "<" : "<="), second, first);
    }
    if (symbol_is(symbol, "=")) {
        return assign(parser, symbol, first, second);
    }
    return join(parser, symbol, first, second);
}

static bool is_step(Symbol symbol)
{
    return symbol_is(symbol, "++") || symbol_is(symbol, "--");
}

static const Term *step(Parser *parser, Symbol symbol, const Term *target)
{
    return join(parser, spelt(symbol_is(symbol, "++") ? "+=" : "-="), target,
                leaf(parser, spelt("1")));
}

static const Term *parse_above(Parser *parser, Binding floor);

/* From after an opening bracket to after its partner. */
static const Term *parse_inside(Parser *parser)
{
    const Term *inside = parse_above(parser, BINDING_NONE);
    parser->next++;
    return inside;
}

static const Term *parse_operand(Parser *parser)
{
    Symbol symbol = symbol_at(parser->clause, parser->next);
    if (symbol.kind == SYMBOL_CLOSE) {
        return &NOTHING;
    }
    parser->next++;
    if (symbol.kind == SYMBOL_OPEN) {
        const Term *inside = parse_inside(parser);
        return symbol_is(symbol, "(") ? inside : join(parser, symbol, &NOTHING, inside);
    }
    if (symbol.kind == SYMBOL_KEYWORD) {
        return join(parser, symbol, &NOTHING, parse_above(parser, BINDING_KEYWORD));
    }
    if (symbol.kind == SYMBOL_OPERATOR) {
        const Term *operand = parse_above(parser, BINDING_PREFIX);
        return is_step(symbol) ? step(parser, symbol, operand)
                               : join(parser, symbol, &NOTHING, operand);
    }
    return leaf(parser, symbol);
}

static Binding binding_after_operand(Symbol symbol)
{
    if (symbol.kind == SYMBOL_OPEN || is_step(symbol)) {
        return BINDING_MEMBER;
    }
    return symbol.kind == SYMBOL_OPERATOR ? symbol.binding : BINDING_KEYWORD;
}

/* Takes all that is held together more tightly than `floor`. */
static const Term *parse_above(Parser *parser, Binding floor)
{
    const Term *term = parse_operand(parser);
    for (;;) {
        Symbol symbol = symbol_at(parser->clause, parser->next);
        Binding binding = binding_after_operand(symbol);
        if (symbol.kind == SYMBOL_CLOSE || binding <= floor) {
            return term;
        }
        parser->next += binding != BINDING_KEYWORD;
        if (symbol.kind == SYMBOL_OPEN) {
            term = join(parser, symbol, term, parse_inside(parser));
        } else if (is_step(symbol)) {
            term = step(parser, symbol, term);
        } else if (symbol.kind == SYMBOL_OPERATOR) {
            term = apply(parser, symbol, term, parse_above(parser, binding));
        } else {
            /* Two operands side by side, as after a cast or in a comprehension. */
            term = join(parser, (Symbol){.kind = SYMBOL_ATOM}, term, parse_above(parser, binding));
        }
    }
}

const Term *terms_parse(TermRoom *room, const GArray *clause)
{
    room->count = 0;
    Parser parser = {room, clause, 0};
    return parse_above(&parser, BINDING_NONE);
}
