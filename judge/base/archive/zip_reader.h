/*
 * A zip of many authors' files, read with libzip. It lists the entries from the zip's directory, so
 * a damaged one keeps its name and the rest can still be read, where libarchive would stop.
 *
 * It is not for a zip that one stranger made: libzip takes quadratic time to open one whose names
 * were chosen to collide in its hash table.
 */
#pragma once

#include "base/archive/stored_entry.h"

typedef struct ZipReader ZipReader;

/* NULL unless `content` is a zip with a whole directory. It must outlive the result. */
ZipReader *zip_reader_open(GBytes *content);
void zip_reader_free(ZipReader *reader);

/* NULL at the end. Valid until the next call. */
const StoredEntry *zip_reader_next(ZipReader *reader);

/* The next bytes of the current entry: how many, 0 at its end, or -1 if it is damaged. */
gssize zip_reader_read(ZipReader *reader, void *buffer, size_t size, GError **error);

/* The packed size of the entries that were read. Bytes that entries share count for each. */
guint64 zip_reader_passed_bytes(const ZipReader *reader);
