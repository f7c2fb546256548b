/* Classroom's patterns are JavaScript's, without flags. */
#pragma once

#include "base/error.h"

/* The same pattern for PCRE2. Fails with JUDGE_ERROR_INPUT and the cause alone. */
char *javascript_regex_translate(const char *regex, GError **error);
