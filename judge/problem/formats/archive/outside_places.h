/* Where in an unpacked archive an entry belongs whose path is absolute or begins with "..". */
#pragma once

#include "base/error.h"

typedef struct OutsidePlaces OutsidePlaces;

/* `folder` holds the archive's other entries. */
OutsidePlaces *outside_places_new(const char *folder);
void outside_places_free(OutsidePlaces *places);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutsidePlaces, outside_places_free)

/*
 * The path in the folder for `name`, which is the entry's path made relative: "home/me/ann/sum.py"
 * belongs in "ann" if there is such a folder, and otherwise where it says. NULL if that is beside a
 * lone folder or file, which may wrap everyone's and would no longer be seen to.
 */
char *outside_places_find(const OutsidePlaces *places, const char *name);
