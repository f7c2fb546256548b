/* Which language a program is in, by its files' names and, between two claims, their content. */
#pragma once

#include "base/bundle.h"
#include "base/pattern.h"
#include "language/languages.h"
#include "language/lexer/tokens.h"

/* Fails with JUDGE_ERROR_INPUT if no language fits, or several do. */
const Language *detect_language(const Languages *languages, const Bundle *files, GError **error);

/* Whether no one language claims all the sources. */
bool detect_is_mixed(const Languages *languages, const Bundle *files);

/* Sets the error for files that are mixed. */
void detect_fail_mixed(const Languages *languages, const Bundle *files, GError **error);

/* How the lexer reads its sources. */
Syntax detect_syntax(const Language *language);

/* Whether `pattern`, which may be NULL, matches the source outside its comments and strings. */
bool detect_in_code(const Pattern *pattern, GBytes *content, Syntax syntax);

/* The same for a regular expression, and any of the files that have that syntax. */
bool detect_in_sources(const char *regex, const Bundle *files, Syntax syntax);

/* Whether the source says which encoding it is in, as Python's may in a comment. */
bool detect_declared_encoding(const Language *language, GBytes *content);

/* As detect_language, for a package's own program. Old ones do not mark Python 2 as such. */
const Language *detect_packages_language(const Languages *languages, const Bundle *files,
                                         GError **error);

/* Whether any of the files is a source in one of the languages. */
bool detect_any_language(const Languages *languages, const Bundle *files);

/* `files` may be NULL. */
size_t detect_count_sources(const Language *language, const Bundle *files);
