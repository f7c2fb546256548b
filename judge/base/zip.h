/*
 * A zip's central directory, which says what the zip holds even where an entry is damaged.
 * libarchive does not show it, and gives up at the first such entry. So each entry is cut out as a
 * zip of its own, for libarchive to decompress and check.
 */
#pragma once

#include "base/error.h"

typedef struct {
    char *name;    /* UTF-8, unless that would make it the same as a name of other bytes */
    bool is_utf8;  /* as stored */
    unsigned type; /* S_IFREG, S_IFDIR, S_IFLNK or the like */
    guint64 bytes;
    const char *damage; /* NULL unless its header shows that it cannot be read */

    const guint8 *record; /* in the directory */
    size_t start;         /* of its header and data, in the zip */
    size_t end;
} ZipEntry;

/*
 * Of ZipEntry, in the order of their data; at most one more than `max_entries` are read. NULL if
 * `zip` does not end in a whole directory of its own. `zip` must outlive the result.
 */
GArray *zip_list(GBytes *zip, unsigned max_entries);

/* A zip that holds `entry` alone, as a regular file. The entry must have no `damage`. */
GBytes *zip_cut_entry(GBytes *zip, const ZipEntry *entry);
