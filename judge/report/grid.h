/*
 * A problem's tests as columns, one character each: a dot for AC, else the verdict's first letter.
 * Where there are too many, a character stands for several, and shows the first failure.
 */
#pragma once

#include "engine/verdict.h"

typedef struct Grid Grid;

Grid *grid_new(const Problem *problem);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* Both print to standard output. The heading names the groups, after `indent` spaces. */
void grid_print_heading(const Grid *grid, int indent);

/* It does not end the line. */
void grid_print_row(const Grid *grid, const Verdict *verdict);
