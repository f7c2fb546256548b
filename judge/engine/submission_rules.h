/* The constructs that a problem bans or requires, checked on the author's own code. */
#pragma once

#include "language/languages.h"
#include "problem/problem.h"

/* The sources among `files` that are the author's own work, and will be built. */
Bundle *submission_rules_select(const Problem *problem, const Languages *languages,
                                const Language *language, const Bundle *files, const char *entry);

/*
 * Fails with JUDGE_ERROR_SOURCE, naming each rule that `files` break and where, or with
 * JUDGE_ERROR_INPUT if the lexer does not know the language. `entry` may be NULL.
 */
bool submission_rules_check(const Problem *problem, const Languages *languages,
                            const Language *language, const Bundle *files, const char *entry,
                            GError **error);
