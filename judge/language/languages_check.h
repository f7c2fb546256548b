/* Finds the mistakes in a language's entry that would otherwise show as every submission's CE. */
#pragma once

#include "base/yaml/node.h"
#include "language/language.h"

/* `language` is one of `languages`, with `entry` laid over it. Fails with the file and line. */
bool languages_check_entry(const Languages *languages, const Language *language, const Node *entry,
                           GError **error);
