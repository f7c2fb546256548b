/* The tests of a DMOJ problem that does not list them, found in its zip by their names. */
#pragma once

#include "problem/formats/dmoj/dmoj_package.h"

/* The list that `test_cases` could have been. The problem owns it. Fails with JUDGE_ERROR_INPUT. */
const Node *dmoj_patterns_list_cases(const DmojPackage *dmoj, GError **error);
