/*
 * The files of a folder or a zip that is yet to be written. A new one appears whole or not at all,
 * and the same files always give the same zip. Failures are JUDGE_ERROR_INPUT.
 */
#pragma once

#include "base/error.h"

typedef struct ArchiveWriter ArchiveWriter;

/* Opens a file that was added by its path. Returns -1 on failure. */
typedef int ArchiveWriterOpen(const char *path, GError **error);

ArchiveWriter *archive_writer_new(ArchiveWriterOpen *open_file);
void archive_writer_free(ArchiveWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveWriter, archive_writer_free)

/* From now on, a file that is added again is copied. */
void archive_writer_avoid_links(ArchiveWriter *writer);

/* Only for a reader that needs an entry for a folder. */
void archive_writer_add_folder(ArchiveWriter *writer, const char *name);

/* `content` stays the caller's too. A script becomes executable. */
void archive_writer_add(ArchiveWriter *writer, const char *name, GBytes *content);
void archive_writer_add_text(ArchiveWriter *writer, const char *name, const char *text);

/* The file is read only when the archive is written. One that is added again becomes a link. */
void archive_writer_add_file(ArchiveWriter *writer, const char *name, const char *path);

/* Adds all that `inner` has, in `folder`. */
void archive_writer_add_all(ArchiveWriter *writer, const char *folder, const ArchiveWriter *inner);

/* Whether `path` ends in .zip or .kpp. */
bool archive_writer_is_zip(const char *path);

/* A zip may replace a regular file; a folder, only an empty one. */
bool archive_writer_check_target(const char *path, bool as_zip, GError **error);

/* Each fails if a name was added twice. The zip holds everything in the folder `top`. */
bool archive_writer_write_zip(const ArchiveWriter *writer, const char *path, const char *top,
                              GError **error);
bool archive_writer_write_folder(const ArchiveWriter *writer, const char *path, GError **error);
GBytes *archive_writer_to_zip(const ArchiveWriter *writer, GError **error);

/* A tar or a 7z if `name` ends as one, in lower case; otherwise a zip. */
GBytes *archive_writer_to_archive(const ArchiveWriter *writer, const char *name, GError **error);
