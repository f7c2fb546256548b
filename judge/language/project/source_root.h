/* What an editor does for a project that keeps its code under src/. */
#pragma once

#include "base/bundle.h"
#include "language/languages.h"

/*
 * `files`, with a Java project's resources also at the top, which is the class path. A script's
 * modules are moved up from src/ if they must meet those of `included`, which may be NULL.
 */
Bundle *source_root_apply(const Language *language, const Bundle *files, const Bundle *included);
