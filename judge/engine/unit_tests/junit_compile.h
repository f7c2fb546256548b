/* Compiling a submission with a JUnit suite, by one run of harnesses/java/SuiteCompiler.java. */
#pragma once

#include "engine/unit_tests/junit_harness.h"

/*
 * The classes of the author's, the given and the test files. The suite's other version, with or
 * without its secret tests, is compiled too and cached, since it is asked for next.
 * Fails as compile_program does.
 */
Bundle *junit_compile(const SuiteBuild *build, const JunitHarness *harness,
                      Compilation *compilation, GError **error);
