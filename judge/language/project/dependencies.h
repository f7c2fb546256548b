/* Which of a program's files use which: by import, by #include, or by a name that one defines. */
#pragma once

#include "language/outline/outline.h"

typedef struct Dependencies Dependencies;

/* A name that a file uses, and the other files that it may stand for. */
typedef struct {
    const char *name;
    const GArray *owners; /* of size_t */
} NameUse;

/* For `count` files, which are then known by their indexes. */
Dependencies *dependencies_new(size_t count);
void dependencies_free(Dependencies *dependencies);

/* Call the first for all the files, and then the second. */
void dependencies_add_names(Dependencies *dependencies, size_t file, const Outline *outline);
void dependencies_add_uses(Dependencies *dependencies, size_t file, const BundleFile *source);

bool dependencies_uses(const Dependencies *dependencies, size_t user, size_t used);

/* Of NameUse, in the order of the file's text. */
const GArray *dependencies_list_uses(const Dependencies *dependencies, size_t user);

/* `marks` has a flag for each file. These also set it for what those use, or are used by. */
void dependencies_mark_used(const Dependencies *dependencies, bool *marks);
void dependencies_mark_users(const Dependencies *dependencies, bool *marks);
