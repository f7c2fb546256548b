/* What Go needs besides a table entry: the place of a module, and the files of the main package. */
#pragma once

#include "base/bundle.h"
#include "language/language.h"

/* Where Go looks for the module's own packages, given the work area as its GOPATH; or NULL. */
char *go_module_folder(const Bundle *files);

/*
 * Whether the compiler is given `file`, beside `entry`. It finds other packages by their
 * imports.
 */
bool go_is_in_main_package(const Language *language, const BundleFile *file, const char *entry);
