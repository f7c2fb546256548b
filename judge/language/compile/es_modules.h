/* Tells Node which of several ".js" files are ES modules, where no package.json does. */
#pragma once

#include "base/bundle.h"
#include "language/language.h"

/* These need the language's `other_extension_sign`, which is what an ES module matches. */
bool es_modules_is_module(const Language *language, const BundleFile *file);
bool es_modules_any_commonjs(const Language *language, const Bundle *files);

/* Adds or amends a package.json in each folder of `files` that holds an ES module. */
void es_modules_declare(const Language *language, Bundle *files);
