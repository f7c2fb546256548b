/* What a student is told of their work. */
#pragma once

#include "grading/marks/submission_marks.h"

/*
 * The values of a student's feedback, which hold nothing of others but the names of teammates, nor
 * what `reveal` hides. `counted_answers` is by task.
 */
json_t *feedback_page_view(const ClassList *class_list, const Student *student,
                           const CountedAnswer *counted_answers);

/* The same for `group`, who stands for all its members and has none of their own overrides. */
json_t *feedback_page_view_of_group(const ClassList *class_list, const Student *group,
                                    const CountedAnswer *counted_answers);

GBytes *feedback_page_render(json_t *view);
