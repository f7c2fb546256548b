/* The languages: the built-in table, and the user's own file laid over it key by key. */
#pragma once

#include "base/error.h"
#include "language/language.h"

/* user_table.h says where the user's file is. */
Languages *languages_load(GError **error);

/* By id or alias, in any letter case. Fails with JUDGE_ERROR_INPUT, naming those there are. */
const Language *languages_find(const Languages *languages, const char *name, GError **error);

/* Whether a package that says `name` means `language`. To a package, PyPy is Python. */
bool languages_is_named(const Languages *languages, const Language *language, const char *name);

/* The roots of all the languages together. */
GStrv languages_roots(const Languages *languages);

/* Whether a file of this name is a source in any of the languages. */
bool languages_claim(const Languages *languages, const char *file_name);
