/*
 * Named pieces of data, one after another in a file: how the server and judge-unpack hand each
 * other an archive and what it held. Reading trusts nothing, since the writer has read an archive.
 */
#pragma once

#include "base/bundle.h"

typedef enum {
    RECORD_FILE,
    RECORD_LINK,       /* its content is the target's path from the top folder */
    RECORD_REFUSAL,    /* its content says why the archive cannot be used */
    RECORD_EXECUTABLE, /* a file that may be run */
    RECORD_FOLDER,
    RECORD_LEFT_OUT, /* its content is an EntryNameFlaw's digit and the cause; empty for junk */
    RECORD_KIND_COUNT,
} RecordKind;

typedef struct {
    RecordKind kind;
    char *name;
    GBytes *content;
} Record;

/* Each fails with JUDGE_ERROR_SYSTEM. */
bool records_write(int fd, RecordKind kind, const char *name, GBytes *content, GError **error);
bool records_write_text(int fd, RecordKind kind, const char *name, const char *text,
                        GError **error);
bool records_write_bundle(int fd, const Bundle *files, GError **error);

/* For content too large to hold: the caller goes on to write exactly `bytes` to `fd`. */
bool records_write_start(int fd, RecordKind kind, const char *name, guint64 bytes, GError **error);

/*
 * Of Record: all that are in the file, which is mapped and must not change any more. A refusal
 * among them becomes a JUDGE_ERROR_INPUT. More than `max_count` count as damage.
 */
GPtrArray *records_read(int fd, unsigned max_count, GError **error);

/* Fails unless each name and each link's target is a relative path that only descends. */
bool records_check_paths(const GPtrArray *records, GError **error);

/* The files among them. */
Bundle *records_to_bundle(const GPtrArray *records);

char *record_text(const Record *record);
