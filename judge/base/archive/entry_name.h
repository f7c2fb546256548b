/* Turning the name that an archive stores into a path that is safe to write. */
#pragma once

#include "base/error.h"

typedef enum {
    ENTRY_NAME_OK,
    ENTRY_NAME_OUTSIDE,  /* absolute, or begins with "..": the path is what follows that */
    ENTRY_NAME_CLIMBS,   /* has ".." further on: the path is the folder before it */
    ENTRY_NAME_TOO_LONG, /* the path is shortened */
} EntryNameFlaw;

typedef struct {
    bool has_many_authors; /* as in UnpackLimits */
    bool is_utf8;          /* as stored */
} EntryNameRules;

enum { ENTRY_NAME_MAX_BYTES = 1024 };

/*
 * Relative, without "." or "..", and perhaps empty. With many authors it is valid UTF-8, and any
 * other byte is written as %FC.
 */
char *entry_name_to_path(const char *stored, EntryNameRules rules, EntryNameFlaw *flaw);
