/* A class's work as it was downloaded: who handed in which files, and when. None is read yet. */
#pragma once

#include "grading/downloads/download_folder.h"
#include "grading/downloads/submitter.h"
#include "grading/gradebook/student_groups.h"

typedef struct {
    Platform platform;
    char *folder;          /* that holds the entries */
    char *own_output;      /* the one of them that is the output folder; may be NULL */
    GPtrArray *submitters; /* of Submitter, by name */
    GArray *skipped;       /* of SkippedEntry */
    GPtrArray *uploads;    /* of Upload */
} Download;

/*
 * `path` is a folder or an archive. The output folder `out`, which may be NULL, is passed over if
 * it lies inside. Blackboard's times are in the assignment's zone. `groups`, which may be NULL,
 * settle names that can be read in two ways. `unpacker` may be NULL. Fails with JUDGE_ERROR_INPUT.
 */
Download *download_read(const char *path, const char *out, const Assignment *assignment,
                        const StudentGroups *groups, const DownloadUnpacker *unpacker,
                        GError **error);

/* An empty one, for work that is kept elsewhere. */
Download *download_new(Platform platform);

void download_free(Download *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Download, download_free)

/* Whether the platform has hidden the students' names. */
bool download_is_anonymous(const Download *download);
