/* A problem's statement, wherever its format keeps it. */
#pragma once

#include "problem/problem.h"

/* The statements and the files that they need; none if it has none. Fails with JUDGE_ERROR_INPUT.
 */
Bundle *statement_read_files(const Problem *problem, GError **error);
