/* An explanation for people. */
#pragma once

#include "report/explain/explain.h"

/* To standard output. */
void explain_print(const Explanation *explanation, const Verdict *verdict);
void explain_print_probe(const Probe *probe, int indent);

/* A few lines: "Its growth is quadratic: ...". NULL if the class is unknown. */
char *explain_growth_words(const Growth *growth);

/* The index of the first point that is worth showing. */
size_t explain_first_point(const Curve *curve);
