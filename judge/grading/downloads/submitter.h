/* One student or group of a download: their uploads, and how those make up attempts. */
#pragma once

#include "base/bundle.h"
#include "grading/assignment/assignment.h"
#include "grading/gradebook/person.h"
#include "grading/gradebook/platform.h"

/* One file or folder of the download. */
typedef struct {
    char *path;
    char *shown;   /* its name in the download */
    char *name;    /* the student's name for it; "" for a folder */
    char *as_sent; /* the same, with the number that Canvas adds to a file that is sent again */
    char *refusal; /* why some of it was not unpacked; may be NULL */
    /* These four are as in PlatformFileName. */
    char *stamp;
    char *feedback_prefix;
    bool is_late;
    bool is_typed;
} Upload;

typedef enum { LATE_UNKNOWN, LATE_NO, LATE_YES } Lateness;

/* Where attempts' files are, if they are not in a download. */
typedef struct {
    /* As gather_wrapped. */
    Bundle *(*read)(void *context, gint64 id, GError **error);
    void *context;
} AttemptStore;

/* What was handed in at one time. */
typedef struct {
    GPtrArray *uploads;        /* of Upload, borrowed */
    gint64 time;               /* in Unix seconds; 0 if it is not known */
    Lateness flagged;          /* what the platform says */
    const AttemptStore *store; /* if set, it has the files under `id`, and `uploads` only names */
    gint64 id;
} SubmittedAttempt;

typedef struct {
    Person person;       /* as the download names them */
    bool has_unclear_id; /* the number might be the end of a group's name */
    GPtrArray *uploads;  /* of Upload, borrowed: all that is under this name in the download */
    GArray *attempts;    /* of SubmittedAttempt, the oldest first; at least one */
} Submitter;

/* Takes `person` and the array `uploads`, which is in order of stamp and is not empty. */
Submitter *submitter_new(Person person, GPtrArray *uploads, Platform platform,
                         const Assignment *assignment);

/* Takes `person`. The caller must add an attempt. */
Submitter *submitter_new_empty(Person person);
SubmittedAttempt *submitter_add_attempt(Submitter *submitter);

void submitter_free(Submitter *submitter);

SubmittedAttempt *submitter_attempt(const Submitter *submitter, size_t index);
const SubmittedAttempt *submitter_last_attempt(const Submitter *submitter);

/*
 * A digest of the contents of the last attempt, whatever the files' names. NULL if it is empty or
 * cannot be read.
 */
char *submitter_digest(const Submitter *submitter);
