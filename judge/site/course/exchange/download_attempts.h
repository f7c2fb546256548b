/* One submitter's attempts, from a download into the store. */
#pragma once

#include "grading/students/class_list.h"
#include "site/course/work/attempt.h"

typedef struct DownloadAttempts DownloadAttempts;

/* It may unpack archives, and so must come before any transaction. Adds their size to `bytes`. */
DownloadAttempts *download_attempts_read(const Assignment *assignment, const Submitter *submitter,
                                         size_t *bytes);
void download_attempts_free(DownloadAttempts *attempts);

/*
 * Within a transaction: stores those that the work does not have, and returns how many, or -1. Sets
 * `is_stale` if the work has a later attempt than the download, which then adds nothing.
 */
int download_attempts_store(const DownloadAttempts *attempts, Site *site, gint64 work,
                            gint64 author, bool *is_stale, GError **error);
