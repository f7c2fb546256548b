/* Who each submitter of a download is: a student of the roster, a group, or nobody known. */
#pragma once

#include "grading/students/class_list.h"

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
    int row;                   /* in the roster, where the kind refers to a student */
    const StudentGroup *group; /* the one that the work counts for; may be NULL */
} SubmissionOwner;

/*
 * One for each submitter; the caller frees it. The class list must have a roster, and `groups` are
 * groups of its rows.
 */
SubmissionOwner *submission_owners_find(const ClassList *class_list, const StudentGroups *groups);

/* For each group, an array of int: the submitters whose work counts for it. */
GHashTable *submission_owners_list_by_group(const ClassList *class_list,
                                            const StudentGroups *groups,
                                            const SubmissionOwner *owners);

/* Whether all the submitters in such an array, which is not empty, have the same files. */
bool submission_owners_have_copies(const ClassList *class_list, const GArray *submitters);
