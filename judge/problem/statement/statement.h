/* A problem's statement, wherever its format keeps it. */
#pragma once

#include "problem/problem.h"

/* The statements, if any, as clean text, and the files that they need. */
Bundle *statement_read_files(const Problem *problem, GError **error);

/* The same of one folder, such as an editorial's. */
Bundle *statement_read_folder(const char *folder, GError **error);

/* An editorial at the top of the problem's folder. */
Bundle *statement_read_loose_editorial(const Problem *problem, GError **error);

/* For what is shown or copied of those. Each fails with JUDGE_ERROR_INPUT if prose is not UTF-8. */
bool statement_check_file(const Problem *problem, const BundleFile *file, GError **error);
bool statement_check_files(const Problem *problem, const Bundle *files, GError **error);

/* The folder of a Polygon package's statement; NULL for any other problem. */
char *statement_polygon_folder(const Problem *problem);
