/* All that it takes to have a folder again on another machine. */
#pragma once

#include "base/archive/records.h"

#include <sys/stat.h>

typedef struct {
    RecordKind kind;
    char *name;   /* from the top */
    char *path;   /* where to read a file */
    char *target; /* of a link, from the top */
    struct stat status;
} ListedEntry;

/* Whether to pass over a path from the top. */
typedef bool ListingFilter(const char *name);

/*
 * Of ListedEntry, each folder before what it holds. A link that leads out of the folder is listed
 * as what it leads to. A broken link or a special file gets a warning. `skips` may be NULL.
 */
GPtrArray *folder_listing_read(const char *folder, ListingFilter *skips, GError **error);

/*
 * Opens a file, and renews its `status`, since it may have been saved again with more in it. Fails
 * if it has been replaced or shortened since it was listed.
 */
int folder_listing_open(ListedEntry *entry, GError **error);

/* What a link holds: it climbs to the top, and then descends. */
char *folder_listing_link_text(const ListedEntry *entry);
