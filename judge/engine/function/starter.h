/* What an author starts from: the described function with a body that compiles and is wrong. */
#pragma once

#include "language/languages.h"
#include "problem/description/description.h"

/* Fails with JUDGE_ERROR_INPUT unless submissions in `language` can be just a function. */
bool starter_check_language(const Language *language, GError **error);

/* NULL if the language has no functions, or the description (which may be NULL) has none. */
char *starter_code(const Description *description, const Language *language);

/* Such as "solution.py"; borrowed. NULL if the language has no functions. */
const char *starter_file_name(const Language *language);
