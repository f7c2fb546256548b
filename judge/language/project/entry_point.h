/* An entry point as a problem names it: a file, with or without its extension, or a Java class. */
#pragma once

#include "base/bundle.h"
#include "language/languages.h"

/* Whether `entry` names the source, in whatever folder that is. */
bool entry_point_names(const char *entry, const BundleFile *file);

/* The source in `language` that it names; NULL if there is none. `files` may be NULL. */
const BundleFile *entry_point_find(const char *entry, const Language *language,
                                   const Bundle *files);

/* The class that `entry` names among those with a main in a Java source, or else NULL. */
char *entry_point_java_class(const char *entry, const BundleFile *file);
