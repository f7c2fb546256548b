/* Builds the class list from the download, the sheet, the groups, the times and the overrides. */
#pragma once

#include "grading/students/class_list.h"

/* Those that are not needed may be NULL. */
typedef struct {
    const char *submissions;
    const char *out;
    const char *sheet;
    const char *column;
    const char *times;
    const char *groups;
    const DownloadUnpacker *unpacker;
} ClassListPaths;

/*
 * Writes nothing. `assignment` must outlive the result. Fails with JUDGE_ERROR_INPUT, also if
 * `paths.out` is in a format that this judge does not know or has another assignment's overrides.
 */
ClassList *class_list_read(const Assignment *assignment, ClassListPaths paths, GError **error);
