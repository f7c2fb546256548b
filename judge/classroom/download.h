/* A class's work as it was downloaded: who handed in which files, and when. None is read yet. */
#pragma once

#include "classroom/assignment.h"
#include "classroom/label.h"
#include "gradebook/person.h"

typedef struct {
    char *path;
    char *shown;   /* its name in the download */
    char *name;    /* the student's name for it; "" for a folder */
    char *as_sent; /* the same, with the number that Canvas adds to a file that is sent again */
    char *refusal; /* why some of it was not unpacked; may be NULL */
    bool is_typed;
} Upload;

typedef enum { LATE_UNKNOWN, LATE_NO, LATE_YES } Lateness;

/* One attempt. */
typedef struct {
    GPtrArray *uploads; /* of Upload, borrowed */
    gint64 time;        /* in Unix seconds; 0 if it is not known */
    Lateness flagged;   /* by the platform */
} Handin;

typedef struct {
    Person person;
    char *reply;     /* see Label; may be "" */
    GArray *handins; /* of Handin, the oldest first */
} Sender;

typedef struct {
    Platform platform;
    GPtrArray *senders; /* of Sender, by name */
    GPtrArray *strays;  /* of char: the entries that are nobody's */
    GPtrArray *uploads; /* of Upload */
} Download;

/*
 * `path` is a folder or an archive, in which `skipped` (may be NULL), a folder, is passed over.
 * Blackboard's times are in the assignment's zone. Fails with JUDGE_ERROR_INPUT.
 */
Download *download_read(const char *path, const char *skipped, const Assignment *assignment,
                        GError **error);
void download_free(Download *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Download, download_free)
