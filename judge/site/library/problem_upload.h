/* Adding a problem to the library from an archive, or replacing one. */
#pragma once

#include "site/site.h"

/* In the site's folder: where uploads are unpacked and checked. */
#define UPLOADS_FOLDER "problems/.uploads"

typedef struct {
    const char *id;
    const char *file_name; /* for messages */
    GBytes *archive;
    bool may_replace;
    bool accepts_errors; /* in a replacement; a new problem is hidden, and so may have them */
} ProblemUpload;

/*
 * Unpacks it in a box and checks it. Returns {is_stored, check}, with the report of
 * problem_check.h. The contests that have a replaced problem judge by the new one from then on.
 */
json_t *problem_upload_store(Site *site, const ProblemUpload *upload, GError **error);

/* At the start: what a server that was killed during an upload has left. */
void problem_upload_remove_unfinished(const Site *site);
