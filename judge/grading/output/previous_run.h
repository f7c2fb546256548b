/* What an output folder remembers of the class that was graded into it: see output_folder.h. */
#pragma once

#include "grading/downloads/download.h"
#include "grading/output/output_folder.h"

typedef struct PreviousRun PreviousRun;

/* Only reads. `folder` may be NULL, absent or never used, and then there was no such run. */
PreviousRun *previous_run_read(const char *folder);
void previous_run_free(PreviousRun *previous);

/* In what way it was of another assignment, such as `for "Lab 1"`; NULL if it was of this one. */
char *previous_run_describe_difference(const PreviousRun *previous, const Assignment *assignment,
                                       const Download *download);

/* A digest of the student to whom `page` has been given, or NULL. Borrowed. */
const char *previous_run_page_owner(const PreviousRun *previous, const char *page);
void previous_run_reserve_page(PreviousRun *previous, const char *page, const char *owner);

/* Records this run for the next. `digests` are those of its submitters, and may hold NULL. */
bool previous_run_write(const PreviousRun *previous, const Assignment *assignment,
                        const GPtrArray *digests, OutputFolder *output, GError **error);
