/*
 * An assignment's students as the class list of `judge grade`, whose code then gives their marks.
 * The verdicts are the stored ones, and the marks by hand become its overrides.
 */
#pragma once

#include "grading/marks/submission_marks.h"
#include "site/course/versions/assignment_version.h"

/* What the site knows of a student besides Student. */
typedef struct {
    gint64 member;
    gint64 work;      /* 0 if they have none */
    double set_score; /* NAN unless it is set by hand */
    gint64 extension; /* their own, or 0 */
    bool is_marked;
    char *marked_by; /* may be NULL */
    bool has_open_regrade;

    /* Once they are marked: */
    bool is_waiting; /* an attempt that may count has no verdict yet */
    double penalty;  /* the share that the rubric's items lose; NAN if it is not known */
} ClassMember;

typedef struct {
    const CourseAccess *access;
    AssignmentVersion *version;
    Assignment assignment; /* the version's tasks with the store's rules; all is borrowed */
    ClassList *class_list;
    GArray *members; /* of ClassMember, like the class list's students */
    AttemptStore store;
    GStringChunk *texts;
    GPtrArray *overrides;
} CourseClass;

/*
 * With 0 for `member`, the whole class; otherwise that student, or the viewer, and their teammates.
 * The first two arguments must outlive it. It may load the version.
 */
CourseClass *course_class_read(const CourseAccess *access, const CourseAssignment *assignment,
                               gint64 version, gint64 member, GError **error);
void course_class_free(CourseClass *course_class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CourseClass, course_class_free)

ClassMember *course_class_member(const CourseClass *course_class, size_t index);

/* The index of a member, or -1. */
int course_class_find(const CourseClass *course_class, gint64 member);

/* As submission_marks_make, and it gives those students their overrides. */
bool course_class_mark_work(CourseClass *course_class, size_t first, SubmissionMarks *marks,
                            GError **error);

/* Gives everyone their final marks. */
bool course_class_mark_all(CourseClass *course_class, GError **error);

/* Once they have those: NAN while a person must look, and for one who is excused. */
double course_class_total(const CourseClass *course_class, size_t index);

/* As mark_status_name, or "excused" or "waiting". */
const char *course_class_status(const CourseClass *course_class, size_t index);
