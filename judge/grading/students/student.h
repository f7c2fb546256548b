/* One student of a class: whose work they are marked on, and their marks. */
#pragma once

#include "engine/outcome.h"
#include "grading/downloads/download.h"
#include "grading/gradebook/overrides.h"
#include "grading/marks/mark.h"

/* How the work that a student is marked on is shared with others. */
typedef enum {
    SHARING_NONE,
    SHARING_BY_ONE,  /* one member handed it in for the group */
    SHARING_COPIES,  /* several members handed in the same files */
    SHARING_NAMED,   /* it is under the group's name */
    SHARING_UNKNOWN, /* Canvas has it under the student's id, but under a name that is not known */
} Sharing;

typedef struct {
    Person person;              /* with the roster's spelling of the name, where it has one */
    const Submitter *submitter; /* whose work is marked; NULL if there is no work */
    const Submitter *own;       /* under their own name or id: the same, a copy of it, or NULL */
    Sharing sharing;
    const StudentGroup *group; /* may be NULL */
    int row;                   /* in the roster; negative if not there */
    gint64 due;                /* with any extension; 0 if there is none */
    bool is_excused;           /* on the site; see class_list_is_excused */
    char *page;                /* "feedback/NAME-ID.html" */
    GPtrArray *overrides;      /* of Override, borrowed: those for their group, then their own */
    /* Each is safe to show the student, and may be NULL. */
    const char *doubt;            /* why it is not known which work is theirs */
    const char *doubt_if_missing; /* why work that is not found may not be missing */

    Mark *marks; /* by task */
    MarkStatus status;
    double score;        /* NAN until a person has looked, and for one who is excused */
    TeacherMark teacher; /* on the sum of several tasks */
    Lateness late;
    char *unused_files; /* the names of those handed in that were not judged; may be NULL */
} Student;

/* "Ada Lovelace (101)". */
char *student_name_with_id(const Student *student);

/* Adds that to a list with semicolons between. */
void student_append_name(GString *list, const Student *student);

/* Their group, if it is marked as one on this work; otherwise NULL. */
const StudentGroup *student_shared_group(const Student *student);

/* The group, which has no id, if it is marked as one; otherwise the student. */
Person student_author(const Student *student);

/* The attempts, the oldest first. One who is only in the sheet has none. */
size_t student_attempt_count(const Student *student);
SubmittedAttempt *student_attempt(const Student *student, size_t index);

void student_clear(Student *student, size_t tasks);
