/* Files that are named or numbered as a test's are, but that no test uses. */
#pragma once

#include "problem/formats/loading.h"

/* The loader must have all its `tests`. */
void missed_tests_warn(const Loading *loading);
