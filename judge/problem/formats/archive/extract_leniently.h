/* Unpacking a download of submissions into the cache, within the limits of extract.h. */
#pragma once

#include "problem/formats/archive/extraction.h"

/*
 * The folder that holds the files of an archive to which many people contributed. An entry that is
 * damaged, a link or over 64 MiB, or whose path is absolute, climbs, repeats or is too long, does
 * not spoil the rest. `left_out` gets its path and the cause, both to be freed, and an empty file
 * stands in for it. An entry from outside is listed under an absolute path, and also where
 * outside_places.h guesses that it belongs. Junk is skipped, and has a placeholder too; `is_junk`
 * must be the same in every call. Fails if it cannot be known what entries the archive has.
 */
char *extract_leniently(const char *path, JunkTest *is_junk, GHashTable *left_out, GError **error);

/*
 * The same in steps, of which the first runs in a box and writes to `fd`. The second takes records
 * whose paths have been checked, and puts a file beside `folder`, from which the third reads.
 */
bool extract_leniently_to_records(const char *name, GBytes *archive, JunkTest *is_junk, int fd,
                                  GError **error);
bool extract_leniently_from_records(const char *name, const GPtrArray *records, const char *folder,
                                    GError **error);
bool extract_leniently_list_left_out(const char *folder, GHashTable *left_out, GError **error);
