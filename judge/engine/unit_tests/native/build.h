/*
 * The one way in which suites in C and C++ are built. The framework, the harness, each test file
 * and each of the author's sources become object files, which are cached, and are then linked.
 */
#pragma once

#include "engine/unit_tests/native/layout.h"

/* As a Framework's `build`. */
Program *native_build(const NativeFramework *framework, const SuiteBuild *build,
                      Compilation *compilation, GError **error);
