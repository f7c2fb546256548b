/* A package's program that is named by one source file, with no folder of its own. */
#pragma once

#include "problem/problem.h"

/* The source at `path` and, for C and C++, the headers beside it. */
GStrv lone_source_with_headers(const char *path);

/* Reads those as one program. */
Tool *lone_source_read_tool(const char *path, Protocol protocol, GError **error);

/* The same, and makes it one of the problem's checkers. */
bool lone_source_add_checker(Problem *problem, const char *path, Protocol protocol, GError **error);
