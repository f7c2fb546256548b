/* Snippets in Java. Each is a class of its own, in the package of the author's code. */
#pragma once

#include "engine/snippets/snippet_language.h"

extern const SnippetLanguage JAVA_SNIPPETS;
