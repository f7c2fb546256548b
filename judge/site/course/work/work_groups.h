/*
 * Who hands in together. Nobody leaves work behind: a student changes groups only while their own
 * has no attempt and no mark by hand, unless a teacher moves them and another member stays.
 */
#pragma once

#include "site/course/course_access.h"

/* For a student. `action` is "create", with a name; "join", with a code; or "leave". */
bool work_groups_change_own(CourseAccess *access, const char *action, const char *text,
                            GError **error);

/* For a teacher. With 0 for `teammate`, the student then works alone. */
bool work_groups_move(const CourseAccess *access, gint64 member, gint64 teammate, GError **error);

/*
 * Within a transaction: puts students into the roster's groups, for each assignment that allows
 * groups and is not yet due, and for the access's own whatever its date. Those whom a teacher has
 * moved, or moved another to, stay where they are.
 */
bool work_groups_follow_roster(const CourseAccess *access, GError **error);

/* Within a transaction, for an assignment that is to be done alone from now on. */
bool work_groups_dissolve(const CourseAccess *access, GError **error);
