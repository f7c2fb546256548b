/* Building a submission with a problem's unit tests. */
#pragma once

#include "engine/unit_tests/framework.h"

/*
 * Gives `program` its `whole_suite` and its `shown_suite`, as far as the problem's tests need them.
 * `program` is the submission as it is built for the problem's other tests, or NULL if there are
 * none. It is taken, and returned or replaced. `request` has the submission's own files, and what
 * the problem includes. Fails as compile_program does.
 */
Program *suite_build(const Problem *problem, Program *program, const Languages *languages, Box *box,
                     const CompileRequest *request, Compilation *compilation, GError **error);
