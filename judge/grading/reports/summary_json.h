/* The lines of `grade --json`, one for each student. Each call returns a new reference. */
#pragma once

#include "grading/answers/submission_answers.h"
#include "grading/students/class_list.h"

#include <jansson.h>

/* Of type "match", for a dry run. */
json_t *summary_json_matches(const ClassList *class_list, const Student *student,
                             SubmissionAnswers *answers);

/* Of type "grade". */
json_t *summary_json_marks(const ClassList *class_list, const Student *student);
