/* A tar, a 7z, a RAR or one author's zip, read from start to end with libarchive. */
#pragma once

#include "base/archive/stored_entry.h"

typedef struct ArchiveReader ArchiveReader;

/* `content` must outlive the result. `has_many_authors` is as in UnpackLimits. */
ArchiveReader *archive_reader_open(GBytes *content, bool has_many_authors, GError **error);
void archive_reader_free(ArchiveReader *reader);

/* `*entry` is NULL at the end, and valid until the next call. */
bool archive_reader_next(ArchiveReader *reader, const StoredEntry **entry, GError **error);

/* The next bytes of the current entry: how many, 0 at its end, or -1 if it is damaged. */
gssize archive_reader_read(ArchiveReader *reader, void *buffer, size_t size, GError **error);

/* After a read failed: whether the entries that follow are lost too. */
bool archive_reader_is_lost(const ArchiveReader *reader);

/* How many bytes it has had to process, however few they unpacked to. */
guint64 archive_reader_passed_bytes(const ArchiveReader *reader);
