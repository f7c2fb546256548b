/* The sources of the harnesses in C and C++. */
#pragma once

#include "base/bundle.h"

/* Where they lie in a build. No file of an author's is taken from a folder of this name. */
#define NATIVE_HARNESS "judge_harness/"

/* Those that every framework needs, and those whose names begin with `framework`, if any. */
Bundle *native_harness_files(const char *framework);
