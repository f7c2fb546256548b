/*
 * Reading an archive that a stranger made: zip, tar (plain, gzip, bzip2, xz or zstd), 7z or RAR.
 * Paths that leave the archive, and too many entries or bytes, are refused as JUDGE_ERROR_INPUT.
 */
#pragma once

#include "base/archive/entry_name.h"

typedef struct {
    guint64 max_bytes; /* of all entries, unpacked */
    unsigned max_entries;
    bool is_lenient;       /* see `flaw`; and a zip's entries count only once they are read */
    bool has_many_authors; /* names that differ stay apart, and a tar must have its end mark */
} UnpackLimits;

typedef enum {
    ENTRY_FILE,
    ENTRY_SYMBOLIC_LINK,
    ENTRY_HARD_LINK,
    ENTRY_SPECIAL,
} UnpackEntryKind;

typedef struct {
    UnpackEntryKind kind;
    const char *name;   /* relative, without "." or ".." */
    const char *target; /* of a link, as stored; not read from a zip with many authors */
    guint64 bytes;      /* as its header says */
    EntryNameFlaw flaw; /* only if lenient: why `name` is not `stored_name` */
    const char *stored_name;
} UnpackEntry;

typedef struct Unpack Unpack;

/* Whether a file of this name is taken for an archive. A numbered "work.tar-1.gz" is. */
bool unpack_recognises(const char *name);

/* `name` is for messages. `archive` must outlive the result. */
Unpack *unpack_open(const char *name, GBytes *archive, UnpackLimits limits, GError **error);
void unpack_free(Unpack *unpack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unpack, unpack_free)

/* Moves to the next entry that is not a folder. `*entry` is NULL at the end. */
bool unpack_next(Unpack *unpack, const UnpackEntry **entry, GError **error);

/* Fails if the current entry's name has a flaw. */
bool unpack_check_name(const Unpack *unpack, GError **error);

/* What has counted towards `max_bytes` so far. */
guint64 unpack_bytes(const Unpack *unpack);

/* The current entry's content. Fails if it is larger than `max_bytes`. */
GBytes *unpack_read(Unpack *unpack, size_t max_bytes, GError **error);

/* After unpack_read failed: the cause, if only that entry is lost; NULL if the archive is. */
const char *unpack_entry_damage(const Unpack *unpack);
