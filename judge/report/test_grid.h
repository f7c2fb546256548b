/*
 * A problem's tests as columns, one character each: a dot for AC, else the verdict's first letter.
 * Where there are too many, a character stands for several, and shows the first failure.
 */
#pragma once

#include "engine/verdict.h"

typedef struct TestGrid TestGrid;

TestGrid *test_grid_new(const Problem *problem);
void test_grid_free(TestGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestGrid, test_grid_free)

/* Both print to standard output. The heading names the groups, after `indent` spaces. */
void test_grid_print_heading(const TestGrid *grid, int indent);

/* It does not end the line. */
void test_grid_print_row(const TestGrid *grid, const Verdict *verdict);
