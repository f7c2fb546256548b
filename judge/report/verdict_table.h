/* Verdicts for people, on standard output. */
#pragma once

#include "base/terminal.h"
#include "engine/verdict.h"

/* The problem's name, size and limits. */
void verdict_table_print_problem(const Problem *problem);

/* One submission: a row for each group or, with `each_test`, for each test; then the verdict. */
void verdict_table_print_full(const Verdict *verdict, bool each_test);

/* Only the verdict and its message; `with_logs`, all that verdict_table_print_reason gives. */
void verdict_table_print_summary(const Verdict *verdict, bool with_logs);

/* Why it failed: the messages and, for CE, the compiler's. */
void verdict_table_print_reason(const Verdict *verdict, int indent, unsigned log_lines);

/* Many submissions: a heading, then a row for each, with the reason for a failure under it. */
void verdict_table_print_heading(int name_width);
void verdict_table_print_row(const Verdict *verdict, int name_width);

/* `counts` is by VerdictCode. */
void verdict_table_print_totals(const unsigned *counts, unsigned refused);
