/* Who is looking at which course and assignment, and in what role. */
#pragma once

#include "site/course/course_assignment.h"
#include "site/members/member.h"

/* In rising order of what they may do. A site's hosts teach every course. */
typedef enum { COURSE_OUTSIDER, COURSE_STUDENT, COURSE_ASSISTANT, COURSE_TEACHER } CourseRole;

/* Of a row of course_members, joined with members. */
#define IS_STUDENT_SQL "(role IS 'student' AND NOT is_host)"

typedef struct {
    Site *site;
    gint64 now_ms;
    const Member *viewer; /* NULL for the server itself */
    CourseRole role;
    Course *course;
    CourseAssignment *assignment; /* NULL outside any */
} CourseAccess;

void course_access_clear(CourseAccess *access);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CourseAccess, course_access_clear)

/* The first three members must be set. Refuses alike a course that is absent or not theirs. */
bool course_access_enter(CourseAccess *access, const char *course_id, GError **error);

/* Refuses alike an assignment that is absent, and one that a student may not see yet. */
bool course_access_enter_assignment(CourseAccess *access, const char *id, GError **error);

/* Reads the assignment again, as a transaction must that depends on it. */
bool course_access_refresh_assignment(CourseAccess *access, GError **error);

bool course_access_is_staff(const CourseAccess *access);

/* "teacher". */
const char *course_access_role_name(const CourseAccess *access);
