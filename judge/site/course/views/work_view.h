/* One student's work with its marks, as they see it or as staff do. */
#pragma once

#include "site/course/marks/course_class.h"
#include "site/course/views/task_feedback.h"
#include "site/course/work/student_work.h"

typedef struct {
    const CourseAccess *access;
    bool is_for_staff;
    bool is_released;
    StudentWork work;
    CourseClass *course_class; /* of the student and their teammates */
    size_t index;              /* the student's in that */
    SubmissionMarks marks;
} WorkView;

/* Clear it even after a failure. */
bool work_view_open(WorkView *view, const CourseAccess *access, gint64 member, bool is_for_staff,
                    GError **error);
void work_view_clear(WorkView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkView, work_view_clear)

const Student *work_view_student(const WorkView *view);

FeedbackLevel work_view_level(const WorkView *view, size_t task);

/* {name, members}, or JSON's null. */
json_t *work_view_group(const WorkView *view);

/* The pages' Marks. It is for the caller to know that they may be shown. */
json_t *work_view_marks(const WorkView *view, GError **error);
