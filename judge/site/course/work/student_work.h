/* Where one student stands in one assignment: their deadline, their group and their attempts. */
#pragma once

#include "site/course/course_access.h"

typedef struct {
    gint64 member;
    char *name;
    bool is_trial;    /* they are staff, whose attempts never count */
    gint64 key;       /* of their row in `works`; 0 until one is needed */
    char *group_name; /* NULL if they work alone */
    char *join_code;  /* NULL unless students formed the group */
    gint64 due;       /* with any extension, in Unix seconds; 0 if there is none */
    bool is_extended;
    unsigned attempt_count;
    unsigned used_attempts; /* those that count towards the limit */
} StudentWork;

void student_work_clear(StudentWork *work);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StudentWork, student_work_clear)

/* Refuses a member who is neither the viewer nor one of the course's students. */
bool student_work_read(StudentWork *work, const CourseAccess *access,
                       const CourseAssignment *assignment, gint64 member, GError **error);

/* Within a transaction: the same for the access's assignment, and `key` is then not 0. */
bool student_work_provide(StudentWork *work, const CourseAccess *access, gint64 member,
                          GError **error);

/* Marks wait for a student whose extension still runs. */
bool student_work_is_released(const StudentWork *work, const CourseAssignment *assignment,
                              gint64 now_ms);

/* Why they cannot hand in at the access's time, or NULL. */
char *student_work_find_refusal(const StudentWork *work, const CourseAccess *access);

/* `due` is as for course_parse_time. */
bool student_work_extend(const CourseAccess *access, gint64 member, const char *due,
                         GError **error);

/* Within a transaction: its second half, which checks nothing. */
bool student_work_store_extension(const CourseAccess *access, gint64 member, gint64 due,
                                  GError **error);
