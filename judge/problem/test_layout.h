/* Tests that are not stored as NAME.in with NAME.ans or NAME.out, and files that look like them. */
#pragma once

#include "problem/loading.h"

/*
 * Adds such tests to the `stored` of `loading`, and warns of each such file that is left out.
 * Fails with JUDGE_ERROR_INPUT.
 */
bool test_layout_add_stored(Loading *loading, GError **error);
