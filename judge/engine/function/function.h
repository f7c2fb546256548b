/*
 * Submissions that are only the function that the problem describes. Such a one is compiled with a
 * driver, which reads the input, calls it and prints the result, and is then a Program like any
 * other. The author's file keeps its name and its line numbers. The name of each file that is
 * added begins with "judge_", or in Java with "Judge". docs/functions.md gives the rules.
 *
 * A source is cut into tokens, and those are outlined. function_lookup.h picks the definition from
 * the outlines, and the language's own file checks it and adds the driver.
 */
#pragma once

#include "language/compile/compile.h"
#include "problem/problem.h"

/*
 * As compile_program, with a driver if `*mode` calls for one. MODE_AUTO is replaced by what the
 * sources turn out to be. Without a function in `description`, which may be NULL, all are programs.
 * A missing function or a wrong signature fails with JUDGE_ERROR_SOURCE.
 */
Program *function_compile(Box *box, const CompileRequest *request, const Description *description,
                          Mode *mode, Compilation *compilation, GError **error);

/* Whether MODE_AUTO would take `files` for a function. */
bool function_recognises(const Description *description, const Language *language,
                         const Bundle *files);

/* Fails with JUDGE_ERROR_INPUT unless the problem takes functions. */
bool function_check_offered(const Problem *problem, GError **error);
