/* Storing a download's work under the students and groups whose it is. */
#pragma once

#include "site/course/exchange/download_class.h"

/*
 * All or nothing. Returns how many attempts are new, or -1. Its warnings go to the class list. It
 * is not for within a transaction.
 */
int download_store_run(CourseAccess *access, const DownloadClass *read, GError **error);

/* Refuses if students have handed in on the site, or another platform's work is there. */
bool download_store_check(const CourseAccess *access, Platform platform, GError **error);
