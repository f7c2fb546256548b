/*
 * Symbols cut into clauses: simple statements, single declarations and the heads of branches and
 * loops. Braces leave no trace, and a counting loop gives the clauses of the same `while` loop.
 */
#pragma once

#include "grading/similarity/source_symbols.h"

/* A longer clause is given in pieces. */
enum { CLAUSE_MAX_SYMBOLS = 128 };

/* `clause` is of Symbol, borrowed and never empty. */
typedef void ClauseVisitor(const GArray *clause, gpointer context);

void clauses_visit(const SourceSymbols *file, ClauseVisitor *visit, gpointer context);
