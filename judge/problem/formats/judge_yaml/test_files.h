/* The files that a test gives a program besides its input, and those that it expects of it. */
#pragma once

#include "problem/formats/inherited_settings.h"
#include "problem/formats/loading.h"

/* Fails, at `node`, unless `name` stays within its folder. `what` is such as "a file". */
bool case_files_check_name(const Node *node, const char *what, const char *name, GError **error);

/* From `files`. */
bool case_files_read_given(Loading *loading, Test *test, const Scope *scope, GError **error);

/* From `output_files`, or else from the test's folder of them. */
bool case_files_read_expected(Loading *loading, Test *test, const Scope *scope, GError **error);
