/* The files that a test gives a program besides its input, and those that it expects of it. */
#pragma once

#include "problem/formats/loading.h"
#include "problem/formats/settings_scope.h"

/* Fails, at `node`, unless `name` stays within its folder. `what` is such as "a file". */
bool extra_files_check_name(const Node *node, const char *what, const char *name, GError **error);

/* From `files`. */
bool extra_files_read_given(Loading *loading, Test *test, const SettingsScope *scope,
                            GError **error);

/* From `output_files`, or else from the test's folder of them. */
bool extra_files_read_expected(Loading *loading, Test *test, const SettingsScope *scope,
                               GError **error);
