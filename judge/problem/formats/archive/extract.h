/*
 * Unpacking an archive of packages into the cache, once for each version of the archive. It may
 * unpack to 200 times its size (at least 512 MiB, at most 16 GiB) in 500,000 entries. A path or a
 * link that leads out of it is refused. Failures are JUDGE_ERROR_INPUT, unless the disk fails.
 */
#pragma once

#include "base/error.h"

/* The folder that holds the archive's files, less any that merely wraps them all. */
char *extract_archive(const char *path, GError **error);

enum { EXTRACT_UPLOAD_MAX_MIB = 1024, EXTRACT_UPLOAD_MAX_ENTRIES = 20000 };

/*
 * The same in two halves, for an upload. The first reads the archive and writes its files and links
 * to `fd`, as base/archive/records.h does. The second puts records whose paths have been checked
 * into an empty folder. `name` is for messages.
 */
bool extract_to_records(const char *name, GBytes *archive, int fd, GError **error);
char *extract_from_records(const char *name, const GPtrArray *records, const char *folder,
                           GError **error);

/* Whether a path in an archive, or a folder on that path, is junk. */
typedef bool JunkTest(const char *path);

/*
 * The folder that holds the files of an archive to which many people contributed. An entry that is
 * damaged, a link or over 64 MiB, or whose path is absolute, climbs, repeats or is too long, does
 * not spoil the rest. `left_out` gets its path and the cause, both to be freed, and an empty file
 * stands in for it. An entry from outside is listed under an absolute path, and also where
 * outside_places.h guesses that it belongs. Junk is skipped, and has a placeholder too; `is_junk`
 * must be the same in every call. Fails if it cannot be known what entries the archive has.
 */
char *extract_leniently(const char *path, JunkTest *is_junk, GHashTable *left_out, GError **error);

/* Whether the archive has a file with one of `names` (NULL-terminated), or cannot be read. */
bool extract_may_hold(const char *path, const char *const *names);
