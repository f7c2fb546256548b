/*
 * Contest systems run Python as PyPy, and their packages' time limits count on it. So a package's
 * own Python submissions run under PyPy. But the one installed may be older than the authors', lack
 * their modules, or need more memory. Only for such a cause is the submission judged again under
 * CPython. That verdict then counts, even if it is worse.
 */
#pragma once

#include "engine/verdict.h"

#define PYPY_CHOSEN "judged under PyPy, as on contest systems"
#define PYPY_MISSING "judged under CPython, since PyPy is not installed"

/*
 * Given the example's verdict under PyPy: NULL if that stands, and otherwise the reason for CPython
 * in the manner of PYPY_MISSING. It quotes nothing that the program printed.
 */
const char *pypy_reason_for_cpython(const Example *example, const Verdict *verdict);
