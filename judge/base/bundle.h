/* A set of named files held in memory: a submission, a package's program, a compiled program. */
#pragma once

#include "base/error.h"

typedef struct {
    char *name; /* relative, with "/" between folders */
    GBytes *content;
} BundleFile;

/* Of BundleFile, in the order of their names. Shared by reference; not changed once shared. */
typedef GPtrArray Bundle;

Bundle *bundle_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bundle, g_ptr_array_unref)

/* Adds a file, in place of any other of that name. `content` stays the caller's too. */
void bundle_put(Bundle *bundle, const char *name, GBytes *content);
void bundle_put_text(Bundle *bundle, const char *name, const char *text);
void bundle_put_all(Bundle *bundle, const Bundle *other);

/* Does nothing if there is no such file. */
void bundle_remove(Bundle *bundle, const char *name);

const BundleFile *bundle_file(const Bundle *bundle, size_t index);

/* NULL if there is no such file. */
const BundleFile *bundle_find(const Bundle *bundle, const char *name);

/* Whether any file has these bytes in it. */
bool bundle_mentions(const Bundle *bundle, const char *text);

/* The length of the path of the folder that all the files are in. There must be a file. */
size_t bundle_shared_folder(const Bundle *bundle);

/* The same files, without that folder in their names. */
Bundle *bundle_unwrap(const Bundle *bundle);

/* A name that is used both for a file and for a folder, which no disk can hold; or NULL. */
char *bundle_find_clash(const Bundle *files);

void bundle_add_to_digest(const Bundle *bundle, GChecksum *digest);

#define BUNDLE_VARIANT_TYPE "a(ayay)"

/* Returns a floating reference. */
GVariant *bundle_to_variant(const Bundle *bundle);
Bundle *bundle_from_variant(GVariant *variant);
