/*
 * Content that never changes, named by its SHA-256 and its size: "9f2c…-1024". Threads may share a
 * blob. A small one is held in memory. A large one is a file in the cache that stays mapped, so it
 * outlives both its source and the cache, and takes no memory until it is read.
 */
#pragma once

#include "base/error.h"

typedef struct Blob Blob;

Blob *blob_ref(Blob *blob);
void blob_unref(Blob *blob); /* which may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blob, blob_unref)

/* One that is held in memory, whatever its size. */
Blob *blob_from_bytes(GBytes *content);
Blob *blob_new_empty(void);

/* The part of `whole` from `offset` on that has the content which `name` stands for. */
Blob *blob_new_part(Blob *whole, guint64 offset, const char *name);

typedef enum {
    BLOB_EXACT,
    BLOB_CLEAN_TEXT, /* as saved_text_open gives it */
} BlobReading;

/*
 * What the file holds now. A large file that has not changed since it was last copied is not read
 * again. Fails with JUDGE_ERROR_INPUT, or as blob_store_anywhere does.
 */
Blob *blob_from_file(const char *path, BlobReading reading, GError **error);
Blob *blob_from_file_in_memory(const char *path, BlobReading reading, GError **error);

/* Writes some content to `fd`. */
typedef bool BlobWrite(int fd, void *context, GError **error);

/* Stores in the cache what `write` gives. Fails as `write` does, or with JUDGE_ERROR_SYSTEM. */
Blob *blob_store(BlobWrite *write, void *context, GError **error);

/*
 * The same for about `bytes`, but without room on the cache's disk it is held in memory, up to 1
 * GiB in all. `write` may be called twice, and need set no error. Fails with JUDGE_ERROR_SYSTEM.
 */
Blob *blob_store_anywhere(BlobWrite *write, void *context, guint64 bytes, GError **error);

/* The blob of this name, if the cache has it intact; otherwise NULL. */
Blob *blob_find(const char *name);

const char *blob_name(Blob *blob);
guint64 blob_size(const Blob *blob);

/* A descriptor of its own to read it from. Returns -1, with JUDGE_ERROR_SYSTEM, on failure. */
int blob_open(Blob *blob, GError **error);

/* The same as a sealed copy in memory, which a program may be given. */
int blob_open_sealed(Blob *blob, GError **error);

/* The whole content, or NULL if it is larger than `max_bytes`. */
GBytes *blob_read(Blob *blob, size_t max_bytes);

/* Whether `text` is a blob's name, and so is safe in a path. */
bool blob_name_is_valid(const char *text);
guint64 blob_name_size(const char *name);

/* Blobs by name. It is shared by reference, and not changed once it is shared. */
typedef GHashTable BlobSet;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlobSet, g_hash_table_unref)

BlobSet *blob_set_new(void);
void blob_set_add(BlobSet *set, Blob *blob);

/* Borrowed, or NULL. */
Blob *blob_set_find(BlobSet *set, const char *name);
