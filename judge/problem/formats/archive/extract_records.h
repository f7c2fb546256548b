/* Extracting an upload in two halves, of which the first runs in a box. */
#pragma once

#include "base/error.h"

enum { EXTRACT_UPLOAD_MAX_MIB = 1024, EXTRACT_UPLOAD_MAX_ENTRIES = 20000 };

/*
 * The first reads the archive and writes its files and links to `fd`, as base/archive/records.h
 * does. The second puts records whose paths have been checked into an empty folder, and returns
 * what extract_archive would. `name` is for messages.
 */
bool extract_to_records(const char *name, GBytes *archive, int fd, GError **error);
char *extract_from_records(const char *name, const GPtrArray *records, const char *folder,
                           GError **error);
