/* Makes a Go source that is only functions a file of the main package, on its own lines. */
#pragma once

#include "language/outline/outline.h"

/* With the package clause and the imports that it lacks, and with its main renamed. */
GString *go_source_complete(const Outline *outline);

/* Whether the source declares `name` outside its functions. */
bool go_source_declares(const Outline *outline, const char *name);
