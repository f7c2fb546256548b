/* A backup of a served folder, made a piece at a time. backup_format.h says what it is. */
#pragma once

#include "base/error.h"

typedef struct BackupWriter BackupWriter;

/* Copies the store as it is now, and lists the files. */
BackupWriter *backup_writer_new(const char *folder, GError **error);
void backup_writer_free(BackupWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BackupWriter, backup_writer_free)

/* The next bytes: how many, 0 at the end, or -1 on failure. */
gssize backup_writer_read(BackupWriter *writer, void *buffer, size_t room, GError **error);
