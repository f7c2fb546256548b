/* Files that are numbered as the tests are, but end in nothing that the judge knows: t4.inn. */
#pragma once

#include "problem/loading.h"

/* For a plain problem whose `tests` are all there. */
void missed_tests_warn(const Loading *loading);
