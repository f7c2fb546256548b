/*
 * The comparisons that other contest systems have built in. They are one output validator, which a
 * test's flags direct, so an exported package compares in just the same way.
 */
#pragma once

#include "problem/problem.h"

/* See harnesses/compare_output.c for the flags. */
Tool *comparisons_tool(const Problem *problem);

/* Makes it the problem's checker, with `flag` for each of its tests. */
void comparisons_apply(Problem *problem, const char *flag);
