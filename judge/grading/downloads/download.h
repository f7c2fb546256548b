/* A class's work as it was downloaded: who handed in which files, and when. None is read yet. */
#pragma once

#include "grading/assignment/assignment.h"
#include "grading/downloads/download_folder.h"
#include "grading/gradebook/student_groups.h"

/* One file or folder of the download. */
typedef struct {
    char *path;
    char *shown;   /* its name in the download */
    char *name;    /* the student's name for it; "" for a folder */
    char *as_sent; /* the same, with the number that Canvas adds to a file that is sent again */
    char *feedback_prefix; /* see PlatformFileName */
    char *refusal;         /* why some of it was not unpacked; may be NULL */
    bool is_typed;
} Upload;

typedef enum { LATE_UNKNOWN, LATE_NO, LATE_YES } Lateness;

/* What was handed in at one time. */
typedef struct {
    GPtrArray *uploads; /* of Upload, borrowed */
    gint64 time;        /* in Unix seconds; 0 if it is not known */
    Lateness flagged;   /* what the platform says */
} SubmittedAttempt;

/* One student or one group, as the download names them. */
typedef struct {
    Person person;
    bool has_unclear_id; /* the number might be the end of a group's name */
    GPtrArray *uploads;  /* of Upload, borrowed: all that is under this name in the download */
    GArray *attempts;    /* of Handin, the oldest first */
} Submitter;

typedef struct {
    Platform platform;
    char *folder;          /* that holds the entries */
    char *own_output;      /* the one of them that is the output folder; may be NULL */
    GPtrArray *submitters; /* of Sender, by name */
    GArray *skipped;       /* of Stray */
    GPtrArray *uploads;    /* of Upload */
} Download;

/*
 * `path` is a folder or an archive. The output folder `out`, which may be NULL, is passed over if
 * it lies inside. Blackboard's times are in the assignment's zone. `groups`, which may be NULL,
 * settle names that can be read in two ways. Fails with JUDGE_ERROR_INPUT.
 */
Download *download_read(const char *path, const char *out, const Assignment *assignment,
                        const StudentGroups *groups, GError **error);
void download_free(Download *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Download, download_free)

/* Whether the platform has hidden the students' names. */
bool download_is_anonymous(const Download *download);

const SubmittedAttempt *submitter_last_attempt(const Submitter *submitter);

/*
 * A digest of the contents of the last attempt, whatever the files' names. NULL if it is empty or
 * cannot be read.
 */
char *submitter_digest(const Submitter *submitter);
