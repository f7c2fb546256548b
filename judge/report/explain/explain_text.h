/* An explanation for people. */
#pragma once

#include "engine/verdict.h"
#include "report/explain/explanation.h"

/* To standard output. */
void explain_text_print(const Explanation *explanation, const Verdict *verdict);
void explain_text_print_run(const RecordedRun *run, int indent);

/* A few lines: "Its growth is quadratic: ...". NULL if the class is unknown. */
char *explain_text_describe_growth(const Growth *growth);

/* The index of the first point that is worth showing. */
size_t explain_text_first_point(const Curve *curve);
