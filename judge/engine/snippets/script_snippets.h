/* Snippets in Python and JavaScript. A harness loads the author's code, and runs one in its scope.
 */
#pragma once

#include "engine/snippets/snippet_language.h"

extern const SnippetLanguage PYTHON_SNIPPETS;
extern const SnippetLanguage JAVASCRIPT_SNIPPETS;
