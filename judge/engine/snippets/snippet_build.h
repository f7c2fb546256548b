/*
 * Building a submission with a problem's snippets. They are compiled together. If that fails, those
 * that the compiler rejects are left out, and the rest are compiled again.
 *
 * The program that runs a shown snippet has no secret one in it, and no log of a build that had a
 * secret one is kept for the author.
 */
#pragma once

#include "engine/snippets/snippet_language.h"

/*
 * Gives `program` its `snippets`. It is the submission as it is built for the problem's other
 * tests, or NULL if there are none. It is taken, and returned or replaced. `request` has the
 * submission's own files, and what the problem includes. Fails as compile_program does.
 */
Program *snippet_build(const Problem *problem, Program *program, const Languages *languages,
                       Box *box, const CompileRequest *request, Compilation *compilation,
                       GError **error);
