/* The zip in which Canvas or Moodle takes feedback back to the students. Thread-safe. */
#pragma once

#include "grading/output/output_folder.h"
#include "grading/students/class_list.h"

typedef struct FeedbackZip FeedbackZip;

bool feedback_zip_is_taken_by(Platform platform);

FeedbackZip *feedback_zip_new(const ClassList *class_list, OutputFolder *output);
void feedback_zip_free(FeedbackZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FeedbackZip, feedback_zip_free)

/* Whether the platform gives what is sent back for the student's work to a whole group. */
bool feedback_zip_goes_to_group(const ClassList *class_list, const Student *student);

/*
 * Adds the feedback of a student who has a mark, or of their group if it goes to the group, if the
 * platform can take it. `view` is from feedback_page.h.
 */
bool feedback_zip_add(FeedbackZip *zip, const Student *student, json_t *view, GError **error);

/* Warns of those with a mark whom it does not reach. */
bool feedback_zip_write(FeedbackZip *zip, const char *name, GError **error);
