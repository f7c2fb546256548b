/*
 * The record of which files in a data folder the judge made, and from what. It is how stale tests
 * are told from fresh ones, and the judge's files from the user's.
 *
 * It has two parts. `.generated` is private to the machine: one line a file, appended before the
 * file appears, the last line for a name winning. `SHA256SUMS` is the list that gets committed.
 */
#pragma once

#include "base/error.h"

#define GENERATED_RECORD_FILE ".generated"
#define CHECKSUM_FILE "SHA256SUMS"

typedef struct {
    char *digest;
    char *recipe; /* a digest of all that the file was made from */
    char *stamp;  /* see generated_record_stamp */
} GeneratedRecordEntry;

typedef struct {
    char *folder;
    GHashTable *entries;   /* name -> GeneratedRecordEntry */
    GHashTable *checksums; /* name -> digest */
    bool restamped;        /* entries have changed since they were read */
} GeneratedRecord;

typedef enum {
    FILE_MISSING,
    FILE_FRESH,
    FILE_STALE,   /* the judge's, from another recipe */
    FILE_EDITED,  /* the judge's, but changed since */
    FILE_FOREIGN, /* the user's */
} FileState;

/* Whatever cannot be read counts as not recorded. */
GeneratedRecord *generated_record_load(const char *folder);
void generated_record_free(GeneratedRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GeneratedRecord, generated_record_free)

/* Whether the judge made a file of this name. */
bool generated_record_owns(const GeneratedRecord *record, const char *name);

/* `name` is relative to the folder. With a NULL `recipe`, no file is fresh. */
FileState generated_record_examine(GeneratedRecord *record, const char *name, const char *recipe);

/* A file's size and time, which spare reading it. NULL if it is absent. */
char *generated_record_stamp(const char *path);

/* Records that the file now at `path` is about to become `name`. */
bool generated_record_add(GeneratedRecord *record, const char *name, const char *path,
                          const char *digest, const char *recipe, GError **error);

/* Rewrites the record with one line for each entry. */
bool generated_record_save(const GeneratedRecord *record, GError **error);

/* Adds a line to `differences` wherever `digests` (name -> digest) and the list disagree. */
void generated_record_compare_checksums(const GeneratedRecord *record, GHashTable *digests,
                                        GPtrArray *differences);

/* Writes `checksums` (name -> digest) as the checksum list, unless it is that already. */
bool generated_record_save_checksums(const GeneratedRecord *record, GHashTable *checksums,
                                     GError **error);
