/* A problem's statement, wherever its format keeps it. */
#pragma once

#include "problem/problem.h"

/*
 * The statements, if any, as clean UTF-8, and the files that they need. Fails with
 * JUDGE_ERROR_INPUT, also for a statement in another encoding.
 */
Bundle *statement_read_files(const Problem *problem, GError **error);

/* The same of one folder, such as an editorial's. */
Bundle *statement_read_folder(const Problem *problem, const char *folder, GError **error);

/* The folder of a Polygon package's statement; NULL for any other problem. */
char *statement_polygon_folder(const Problem *problem);
