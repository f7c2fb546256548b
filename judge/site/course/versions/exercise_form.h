/* A first exercise from the pages' ExerciseForm: a statement, a solution and some inputs. */
#pragma once

#include "site/course/versions/assignment_intake.h"

/* {answers}: what the solution prints for each input. It stores nothing. */
json_t *exercise_form_make_answers(Site *site, const json_t *form, GError **error);

bool exercise_form_take(CourseAccess *access, IntakeTarget target, const json_t *form,
                        GError **error);
