/*
 * The steps that load a problem whose tests are files in a tree of folders. A plain folder and a
 * Kattis package share them, and differ by their FormatRules.
 */
#pragma once

#include "problem/formats/loading.h"

/* The problem must have its data folder and default limits. Fails with JUDGE_ERROR_INPUT. */
bool test_folder_load(Loading *loading, GError **error);
