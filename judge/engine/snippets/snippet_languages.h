/* The languages that snippets may be in, and which of them a problem's are. */
#pragma once

#include "engine/snippets/snippet_language.h"

#define SNIPPET_LANGUAGE_NAMES "C, C++, Java, Python or JavaScript"

/* NULL if snippets cannot be in `language`. */
const SnippetLanguage *snippet_languages_find(const Language *language);

/*
 * A problem with snippets that names no languages is given that of its starter or its solver. Fails
 * with JUDGE_ERROR_INPUT if it names one that snippets cannot be in.
 */
bool snippet_languages_settle(const Languages *languages, Problem *problem, GError **error);
