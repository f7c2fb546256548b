/* Which language a submission is in, and whether the problem takes that language. */
#pragma once

#include "language/languages.h"
#include "problem/problem.h"

/* As project_choose_language, but headers alone are in the language of the problem's driver. */
const Language *submission_language_detect(const Problem *problem, const Languages *languages,
                                           const Bundle *files, GError **error);

/* By the problem's list of languages or, if it has none, by the drivers that it includes. */
bool submission_language_is_allowed(const Problem *problem, const Languages *languages,
                                    const Language *language);

/* The same, but fails with JUDGE_ERROR_SOURCE, and says what the problem takes. */
bool submission_language_check(const Problem *problem, const Languages *languages,
                               const Language *language, GError **error);

/* Fails with JUDGE_ERROR_INPUT if the problem's seed would not give `files` the answers' numbers.
 */
bool submission_language_check_seed(const Problem *problem, const Languages *languages,
                                    const Language *language, const Bundle *files, GError **error);
