/* The input and the answer of a DMOJ test: files, or what a generator prints. */
#pragma once

#include "problem/formats/dmoj/dmoj_package.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool dmoj_files_set(const DmojPackage *dmoj, DmojCase settings, Test *test, GError **error);
