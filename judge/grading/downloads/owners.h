/* Whose work each sender of a download is: a student's, a group's, or nobody's known. */
#pragma once

#include "grading/class_list.h"

typedef enum {
    OWNER_UNKNOWN,
    OWNER_STUDENT,
    OWNER_GROUP,
    OWNER_RENAMED,    /* Canvas has the student's id, under a name that is not known */
    OWNER_OTHER_NAME, /* unknown: a student has that id, but another name */
    OWNER_TWO_OWNERS, /* unknown: the name is both a student's and another group's */
} OwnerKind;

typedef struct {
    OwnerKind kind;
    int row;                   /* the student's, wherever the kind speaks of one */
    const StudentGroup *group; /* that the work counts for, as its own or a member's; may be NULL */
} Owner;

/* By sender; the caller frees it. The roll must have a roster, of which `groups` are. */
Owner *owners_find(const ClassList *roll, const StudentGroups *groups);

/* By group, an array of int: the senders whose work counts for it. */
GHashTable *owners_list_by_group(const ClassList *roll, const StudentGroups *groups,
                                 const Owner *owners);

/* Whether all the senders of such an array, which is not empty, have the same files. */
bool owners_have_copies(const ClassList *roll, const GArray *senders);
