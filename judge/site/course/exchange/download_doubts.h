/* The doubts that a download raises about students' work, and the earlier ones that it settles. */
#pragma once

#include "site/course/exchange/download_class.h"

/*
 * Within a transaction, once every student has a work. `divided` is the set of StudentGroup whose
 * work was not stored. It warns in the class list of the doubts that end.
 */
bool download_doubts_store(const CourseAccess *access, const DownloadClass *read,
                           GHashTable *divided, GError **error);
