/* An assignment of a course, as read from the store: its dates and rules, but not its problems. */
#pragma once

#include "grading/assignment/assignment.h"
#include "site/course/course.h"

/* Times are Unix seconds, and 0 for none. */
typedef struct {
    gint64 key;
    char *id;
    gint64 version;
    gint64 correction; /* a version that waits to be accepted, or 0 */
    char *platform;    /* the name of the one from whose download work was taken, or NULL */
    double max_score;  /* with the points that are given by hand; INFINITY if there is no bound */

    /* Only the title, the due date, the late policy, `best_counts` and `hand_points` are set. */
    Assignment rules;
    gint64 opens;
    unsigned max_attempts; /* 0 for no limit */
    unsigned group_size;
    bool is_published;
    bool shows_tests; /* secret tests' results do not wait for the release of marks */
    bool is_released;
    bool shows_solution;
} CourseAssignment;

void course_assignment_free(CourseAssignment *assignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CourseAssignment, course_assignment_free)

/* NULL if there is none. */
CourseAssignment *course_assignment_find(Site *site, const Course *course, const char *id,
                                         GError **error);

/* Of CourseAssignment, by due date. */
GPtrArray *course_assignment_list(Site *site, const Course *course, GError **error);

/* Whether students can see it. */
bool course_assignment_has_opened(const CourseAssignment *assignment, gint64 now_ms);
