/* What a student is told of their work. */
#pragma once

#include "grading/class_judge.h"
#include "grading/class_list.h"

/* The answer to one task that counts. `answer` and the verdict may be NULL. */
typedef struct {
    const Pile *pile;
    Exam exam;
} Work;

/*
 * The values of a student's feedback, which hold nothing of others but the names of teammates, nor
 * what `reveal` hides. `counted_answers` is by task.
 */
json_t *feedback_view(const ClassList *roll, const Student *student, const Work *works);

/* The same for `group`, who stands for all its members and has none of their own overrides. */
json_t *feedback_view_of_group(const ClassList *roll, const Student *group, const Work *works);

GBytes *feedback_as_page(json_t *view);
