/* Marking one student's work by hand: the rubric's items, comments, a total, and "done". */
#pragma once

#include "site/course/work/student_work.h"

/* `id` is that of an item or a comment, where the change has one. `fields` are the request's. */
typedef bool HandChange(const CourseAccess *access, const StudentWork *work, gint64 id,
                        const json_t *fields, GError **error);

HandChange hand_marks_set_item;
HandChange hand_marks_add_comment;
HandChange hand_marks_change_comment;
HandChange hand_marks_set_score;
HandChange hand_marks_set_done;

/* Makes one of those, unless somebody else has changed the work since the `revision` in `fields`.
 */
bool hand_marks_change(const CourseAccess *access, gint64 member, HandChange *change, gint64 id,
                       const json_t *fields, GError **error);

/* Gives each of the `students` in `fields` its `text` as a comment, or its `item`, or both. */
bool hand_marks_add_to_all(const CourseAccess *access, const json_t *fields, GError **error);
