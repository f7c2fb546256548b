/*
 * A backup is a .tar.gz of a served folder, with a copy of its store. Its first entry is a
 * manifest in JSON, and its last is a SHA-256 of all the others, since libarchive does not check
 * gzip's own sum.
 */
#pragma once

#include "base/archive/records.h"

#define BACKUP_MANIFEST_FILE ".judge-backup.json"
#define BACKUP_DIGEST_FILE ".judge-backup.sha256"

/* In a served folder: the lock, work under way, and what restores have replaced. */
#define MAINTENANCE_FOLDER ".maintenance"

enum { BACKUP_FORMAT_VERSION = 1 };

/* The entry's content, or a link's target, must be added next. */
void backup_format_digest_entry(GChecksum *digest, RecordKind kind, const char *name,
                                guint64 bytes);

/* Whether a path from the folder's top belongs to the machine: never saved, and never replaced. */
bool backup_format_is_local(const char *name);

/* "site.db" or "contest.db", by what the folder has; NULL if it is neither kind of folder. */
const char *backup_format_store_name(const char *folder);
