/*
 * What the judge can always make again, kept under $XDG_CACHE_HOME/judge. Any number of judges
 * may share it. An entry appears whole or not at all, and one that is damaged counts as absent,
 * so no call fails: at worst the work is done again.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `key` is a digest of everything that the value depends on. Returns NULL if there is no entry. */
GVariant *cache_get(const char *key, const char *type);

/* Takes a floating `value`. */
void cache_put(const char *key, GVariant *value);

/* The path of a folder in the cache, marked as just used. NULL if there is nowhere to write. */
char *cache_folder(const char *key);

/*
 * A large file is used where it lies, and is never read whole to check it: any write to it shows in
 * its times. Returns the path of one that is intact, marked as just used, or NULL.
 */
char *cache_find_file(const char *key, guint64 *inode);

/*
 * The sole right, among all threads and judges, to make a large file. Returns -1 at once if another
 * has it, or if the bound or the disk leaves no room for about `bytes`. Closing it gives it up.
 */
int cache_claim(const char *name, guint64 bytes);

/* Stores a copy of `source` as a large file, with a mode that lets a box read it. */
bool cache_put_file(const char *key, int source);

/*
 * For blob.h, which keeps files of its own here. They are known by their mode, and are trimmed
 * apart, so that large tests push out nothing else. The path is NULL if there is nowhere to write.
 */
enum { CACHE_BLOB_MODE = 0400 };
char *cache_path(const char *key);
bool cache_make_folder(void); /* again, if it has been deleted */
bool cache_disk_has_room(guint64 bytes);
void cache_count_added(guint64 bytes);

/* If anything was added, removes the entries unused for longest until the cache fits its bound. */
void cache_trim(void);
