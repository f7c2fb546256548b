/* What a teacher sets of an assignment: its dates and rules, and the release of its marks. */
#pragma once

#include "site/course/course_access.h"

/* Each is a new reference: the pages' AssignmentSettings, and its LatePolicy. */
json_t *assignment_settings_view(const Course *course, const CourseAssignment *assignment);
json_t *assignment_settings_view_late(const LatePolicy *policy);

/* `changes` has any of the first's members. The access then has the assignment as changed. */
bool assignment_settings_change(CourseAccess *access, json_t *changes, GError **error);

bool assignment_settings_check_title(const char *title, GError **error);

/* Within a transaction: writes those of `assignment`, as they are. */
bool assignment_settings_store(Site *site, const CourseAssignment *assignment, GError **error);

bool assignment_settings_release(CourseAccess *access, bool is_released, bool shows_solution,
                                 GError **error);
