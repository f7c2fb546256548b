#include "grading/similarity/expression_tree.h"

typedef struct {
    ExpressionTree *tree;
    const GArray *clause;
    size_t next;
} ExpressionParser;

static const ExpressionNode NOTHING = {.symbol.kind = SYMBOL_ATOM};

static Symbol spelt(const char *spelling)
{
    return symbol_spelt(spelling, strlen(spelling));
}

static const ExpressionNode *keep(ExpressionParser *parser, ExpressionNode node)
{
    ExpressionNode *kept = &parser->tree->nodes[parser->tree->count++];
    *kept = node;
    return kept;
}

static const ExpressionNode *leaf(ExpressionParser *parser, Symbol symbol)
{
    guint32 shape = symbol.kind == SYMBOL_NAME ? 1 : symbol.code;
    return keep(parser, (ExpressionNode){symbol, .shape = shape, .exact = symbol.code, .size = 1});
}

static bool commutes(Symbol symbol)
{
    return symbol_is(symbol, "+") || symbol_is(symbol, "*") || symbol_is(symbol, "==") ||
           symbol_is(symbol, "!=") || symbol_is(symbol, "&&") || symbol_is(symbol, "||") ||
           symbol_is(symbol, "&") || symbol_is(symbol, "|") || symbol_is(symbol, "^");
}

static const ExpressionNode *join(ExpressionParser *parser, Symbol symbol,
                                  const ExpressionNode *left, const ExpressionNode *right)
{
    ExpressionNode node = {symbol, {left, right}, .size = left->size + right->size};
    node.commutes = symbol.kind == SYMBOL_OPERATOR && commutes(symbol);
    bool swap = node.commutes && left->shape > right->shape;
    guint32 both = swap ? expression_tree_mix(right->shape, left->shape)
                        : expression_tree_mix(left->shape, right->shape);
    node.shape = expression_tree_mix(symbol.code, both);
    node.exact = expression_tree_mix(symbol.code, expression_tree_mix(left->exact, right->exact));
    return keep(parser, node);
}

/* `x = x + y` becomes `x += y`. */
static const ExpressionNode *assign(ExpressionParser *parser, Symbol symbol,
                                    const ExpressionNode *target, const ExpressionNode *value)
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

static const ExpressionNode *apply(ExpressionParser *parser, Symbol symbol,
                                   const ExpressionNode *first, const ExpressionNode *second)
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

static const ExpressionNode *step(ExpressionParser *parser, Symbol symbol,
                                  const ExpressionNode *target)
{
    return join(parser, spelt(symbol_is(symbol, "++") ? "+=" : "-="), target,
                leaf(parser, spelt("1")));
}

static const ExpressionNode *parse_above(ExpressionParser *parser, OperatorBinding floor);

/* From after an opening bracket to after its partner. */
static const ExpressionNode *parse_inside(ExpressionParser *parser)
{
    const ExpressionNode *inside = parse_above(parser, BINDING_NONE);
    parser->next++;
    return inside;
}

static const ExpressionNode *parse_operand(ExpressionParser *parser)
{
    Symbol symbol = symbol_at(parser->clause, parser->next);
    if (symbol.kind == SYMBOL_CLOSE) {
        return &NOTHING;
    }
    parser->next++;
    if (symbol.kind == SYMBOL_OPEN) {
        const ExpressionNode *inside = parse_inside(parser);
        return symbol_is(symbol, "(") ? inside : join(parser, symbol, &NOTHING, inside);
    }
    if (symbol.kind == SYMBOL_KEYWORD) {
        return join(parser, symbol, &NOTHING, parse_above(parser, BINDING_KEYWORD));
    }
    if (symbol.kind == SYMBOL_OPERATOR) {
        const ExpressionNode *operand = parse_above(parser, BINDING_PREFIX);
        return is_step(symbol) ? step(parser, symbol, operand)
                               : join(parser, symbol, &NOTHING, operand);
    }
    return leaf(parser, symbol);
}

static OperatorBinding binding_after_operand(Symbol symbol)
{
    if (symbol.kind == SYMBOL_OPEN || is_step(symbol)) {
        return BINDING_MEMBER;
    }
    return symbol.kind == SYMBOL_OPERATOR ? symbol.binding : BINDING_KEYWORD;
}

/* Takes all that is held together more tightly than `floor`. */
static const ExpressionNode *parse_above(ExpressionParser *parser, OperatorBinding floor)
{
    const ExpressionNode *node = parse_operand(parser);
    for (;;) {
        Symbol symbol = symbol_at(parser->clause, parser->next);
        OperatorBinding binding = binding_after_operand(symbol);
        if (symbol.kind == SYMBOL_CLOSE || binding <= floor) {
            return node;
        }
        parser->next += binding != BINDING_KEYWORD;
        if (symbol.kind == SYMBOL_OPEN) {
            node = join(parser, symbol, node, parse_inside(parser));
        } else if (is_step(symbol)) {
            node = step(parser, symbol, node);
        } else if (symbol.kind == SYMBOL_OPERATOR) {
            node = apply(parser, symbol, node, parse_above(parser, binding));
        } else {
            /* Two operands side by side, as after a cast or in a comprehension. */
            node = join(parser, (Symbol){.kind = SYMBOL_ATOM}, node, parse_above(parser, binding));
        }
    }
}

const ExpressionNode *expression_tree_parse(ExpressionTree *tree, const GArray *clause)
{
    tree->count = 0;
    ExpressionParser parser = {tree, clause, 0};
    return parse_above(&parser, BINDING_NONE);
}
