/* Which files of a C or C++ program are read through `#include "NAME"`. */
#pragma once

#include "base/bundle.h"

/* The names, without their folders, that any of `files` includes, as a set. */
GHashTable *inclusion_list(const Bundle *files);

/* Whether such a set has the file `name`, in whatever folder. */
bool inclusion_has(GHashTable *names, const char *name);
