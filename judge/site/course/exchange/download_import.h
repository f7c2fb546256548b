/* Taking the work in a platform's download into an assignment, to be judged and marked. */
#pragma once

#include "site/course/course_access.h"
#include "site/course/exchange/sent_file.h"

/*
 * The pages' DownloadImport. Submitters who are not in the course stop it, unless `enrols`. Then
 * they are enrolled, but for any who may be somebody in it, whose work is left out.
 */
json_t *download_import_run(CourseAccess *access, const SentFile *sent, bool enrols,
                            GError **error);
