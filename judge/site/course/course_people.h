/* A course's students and assistants. */
#pragma once

#include "grading/gradebook/person_directory.h"
#include "site/course/course_access.h"

/* A text that is NULL stays as it was. `role` is "student", "assistant" or "removed". */
typedef struct {
    const char *role;
    const char *student_id;
    const char *group;
} CoursePlace;

/* As the pages' CoursePerson. */
json_t *course_people_list(const CourseAccess *access, GError **error);

/* The students by name, id and username. An index is a member's id. */
PersonDirectory *course_people_make_directory(const CourseAccess *access, GError **error);

/* Refuses an id or a group that the next call would. `member` may be 0 for a new one. */
bool course_people_check_place(const CourseAccess *access, gint64 member, CoursePlace place,
                               GError **error);

/*
 * Within a transaction: adds a member to the course, or changes their place in it, and logs that.
 * After the last, work_groups_follow_roster must be called.
 */
bool course_people_set(const CourseAccess *access, const Member *member, CoursePlace place,
                       GError **error);

/* The course that has this join code. Wrong codes are limited for `who`. */
Course *course_people_check_code(Site *site, const char *who, const char *code, GError **error);

/* Makes a student of a member who has no place in the course. One who was removed is refused. */
bool course_people_join(Site *site, const Member *member, const Course *course, GError **error);
