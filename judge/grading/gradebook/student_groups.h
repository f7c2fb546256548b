/* Who works with whom: the groups of a sheet's students, from that sheet or from a list. */
#pragma once

#include "grading/gradebook/sheet.h"

typedef struct {
    char *name;
    GArray *rows; /* of int: its members' rows in the sheet */
} StudentGroup;

typedef struct {
    GPtrArray *list;       /* of StudentGroup */
    StudentGroup **by_row; /* NULL for a student who has none */
    bool *is_listed;       /* by row: whether the list has the student, if only without a group */
    bool is_typed;         /* the names were typed by hand, so "Red" and "red" are one group */
    GHashTable *by_name;
    GHashTable *by_folded_name; /* NULL for a name that several share */
} StudentGroups;

/* Those of the sheet's own column. There may be none. */
StudentGroups *student_groups_of_sheet(const Sheet *sheet);

/*
 * Those of a CSV file with a row for each member. A row that is not about exactly one of the
 * sheet's students, or gives them a second group, fails with JUDGE_ERROR_INPUT and the line.
 */
StudentGroups *student_groups_read(const char *path, const Sheet *sheet, GError **error);

/* No groups at all, for a sheet that may be NULL. */
StudentGroups *student_groups_new(const Sheet *sheet);

void student_groups_free(StudentGroups *groups);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StudentGroups, student_groups_free)

/* Whether `name` is the group's, but for what a platform drops: case, spaces and punctuation. */
bool student_groups_is_called(const StudentGroup *group, const char *name);

/* Whether another group has nearly the same name, which may be a typing mistake. */
bool student_groups_has_namesake(const StudentGroups *groups, const StudentGroup *group);

/* The one group of that name, or NULL. */
const StudentGroup *student_groups_find(const StudentGroups *groups, const char *name);
