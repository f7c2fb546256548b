/* Tests that are not stored as NAME.in with NAME.ans or NAME.out. */
#pragma once

#include "problem/formats/loading.h"

/* Adds such tests to the `stored` of `loading`. Fails with JUDGE_ERROR_INPUT. */
bool test_layout_add_stored(Loading *loading, GError **error);
