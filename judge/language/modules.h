/* Tells Node which of several ".js" files are ES modules, where no package.json does. */
#pragma once

#include "language/source.h"

/* Adds or amends package.json files, or renames the entry. Other languages are left alone. */
void modules_declare(Source *source, const Language *language);
