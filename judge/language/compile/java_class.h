/* Finding the main class among compiled Java classes. Any content is safe. */
#pragma once

#include "base/bundle.h"

/*
 * The class to run, with its package, among the compiled `classes`: the one with a main method.
 * Of several, the first in `preferred` (NULL-terminated, simple names) wins. Fails with
 * JUDGE_ERROR_SOURCE if there is none, and JUDGE_ERROR_INPUT if none of several is preferred.
 */
char *java_class_find_main(const Bundle *classes, const char *const *preferred, GError **error);
