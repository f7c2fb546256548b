/*
 * A clause as a tree, in which `a > b` is `b < a`, `i++` is `i = i + 1`, and spare parentheses are
 * gone. Any run of symbols gives a tree.
 */
#pragma once

#include "grading/similarity/clauses.h"

typedef struct ExpressionNode ExpressionNode;

/* A leaf has no operands. An operand that is missing is a leaf of size 0. */
struct ExpressionNode {
    Symbol symbol;
    const ExpressionNode *operands[2];
    guint32 shape; /* a hash in which all names are the same */
    guint32 exact; /* a hash in which they are not */
    unsigned size; /* in leaves */
    bool commutes;
};

/* The nodes of one clause's tree. A symbol makes at most two operators and two leaves. */
typedef struct {
    ExpressionNode nodes[4 * CLAUSE_MAX_SYMBOLS + 1];
    size_t count;
} ExpressionTree;

/* The root, which lasts until `tree` is used again. */
const ExpressionNode *expression_tree_parse(ExpressionTree *tree, const GArray *clause);

/* A hash of the two, in that order. */
static inline guint32 expression_tree_mix(guint32 first, guint32 second)
{
    guint64 mixed = (((guint64)first << 32 | second) + 1) * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U;
    return mixed >> 32;
}
