/* Files that are named or numbered as a test's are, but that no test uses. */
#pragma once

#include "problem/formats/loading.h"

/* Once `tests` are all there. */
void missed_tests_warn(const Loading *loading);
