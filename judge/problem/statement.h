/* A problem's statement, wherever its format keeps it. */
#pragma once

#include "problem/problem.h"

/* The statements, if any, and the files that they need. Fails with JUDGE_ERROR_INPUT. */
Bundle *statement_read_files(const Problem *problem, GError **error);
