/* Opening a download: unpacking it, finding the folder with the students, and its platform. */
#pragma once

#include "grading/assignment/assignment.h"
#include "grading/downloads/platform_file_name.h"

typedef enum {
    SKIPPED_UNKNOWN,       /* it may well be a student's */
    SKIPPED_TEACHERS_FILE, /* what a teacher keeps beside the students' files, such as a roster */
    SKIPPED_JUNK,          /* what a tool left, such as .DS_Store */
} SkippedKind;

/* An entry of a download that is under no student. */
typedef struct {
    char *name;
    SkippedKind kind;
    char *cause; /* why it was not unpacked; may be NULL */
} SkippedEntry;

/* For a process that must read no archive itself. */
typedef struct {
    /* As extract_leniently. */
    char *(*unpack)(void *context, const char *path, GHashTable *left_out, GError **error);
    void *context;
} DownloadUnpacker;

typedef struct {
    const DownloadUnpacker *unpacker; /* the caller sets this one; may be NULL */
    char *folder;
    GStrv names; /* of its entries, without junk */
    Platform platform;
    GArray *skipped;          /* of SkippedEntry: that junk, and all that lies outside the folder */
    GHashTable *not_unpacked; /* by path: why it was not unpacked */
    GHashTable *refusals;     /* the same causes, by which of `names` holds that path */
} DownloadFolder;

/* `path` is a folder or an archive. Fails with JUDGE_ERROR_INPUT, unless the disk fails. */
bool download_folder_open(DownloadFolder *source, const char *path, const Assignment *assignment,
                          GError **error);
void download_folder_clear(DownloadFolder *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DownloadFolder, download_folder_clear)

/* What an entry of this name is, if it is no student's. */
SkippedKind download_folder_classify(const char *name);

/* Adds to `skipped`. `cause` may be NULL. */
void download_folder_skip(const DownloadFolder *source, const char *name, const char *cause);
