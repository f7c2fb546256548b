/* What a test gives a program: its input, and files. */
#pragma once

#include "language/run_files.h"
#include "problem/problem.h"

/* A file that is not in the snapshot, as a copy that no program can change. -1 on failure. */
int test_input_open(const Problem *problem, const char *path, GError **error);

/* What the program finds in its working folder, and beside its own files. */
bool test_input_gather_files(const Program *program, const Test *test, RunFiles *files,
                             GError **error);

/* Whether any test gives the program input, arguments or files, or there is an interactor. */
bool test_input_is_ever_given(const Problem *problem);
