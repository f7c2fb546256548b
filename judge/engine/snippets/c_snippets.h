/* Snippets in C and C++. Each is a function in one source, which includes the author's code. */
#pragma once

#include "engine/snippets/snippet_language.h"

extern const SnippetLanguage C_SNIPPETS;
