/* An entry as its archive states it, before its name or its size is checked. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *name;
    bool is_utf8;  /* as stored */
    unsigned type; /* S_IFREG, S_IFDIR, S_IFLNK or the like */
    bool is_hard_link;
    const char *target; /* of a link; may be NULL */
    guint64 bytes;
    bool is_in_zip; /* so it can be skipped without being unpacked */
} StoredEntry;
