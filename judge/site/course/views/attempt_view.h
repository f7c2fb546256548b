/* A student's attempts, as the pages show them. */
#pragma once

#include "site/course/views/work_view.h"

/* Of the pages' ListedAttempt. */
json_t *attempt_view_list(WorkView *view, GError **error);

/* The pages' AttemptDetail. It queues the explanations that are lacking. */
json_t *attempt_view_detail(WorkView *view, gint64 number, GError **error);

/* A ListedAttempt, as it is before it is judged. */
json_t *attempt_view_receipt(const CourseAccess *access, const StudentWork *work, gint64 number,
                             GError **error);

GBytes *attempt_view_file(const CourseAccess *access, const StudentWork *work, gint64 number,
                          const char *name, GError **error);

/* Of the pages' HandedInFile. */
json_t *attempt_view_list_files(const Bundle *files);
