/* Everyone to be accounted for: the download's students and the sheet's, with their marks. */
#pragma once

#include "engine/outcome.h"
#include "grading/assignment.h"
#include "grading/downloads/download.h"
#include "grading/gradebook/groups.h"
#include "grading/gradebook/overrides.h"
#include "grading/previous_run.h"
#include "grading/similarity/similarity.h"

/* In rising order of what a teacher must attend to. */
typedef enum {
    STANDING_MISSING,
    STANDING_NOT_COMPILED,
    STANDING_GRADED,
    STANDING_DOUBTFUL
} Standing;

/* What the teacher's overrides did to a mark. */
typedef struct {
    bool is_set;
    double set_to;
    double change;
    double before; /* the mark without them; NAN if there was none */
} TeacherMark;

/* A student's result on one task. */
typedef struct {
    Standing standing;
    double earned;  /* before any penalty; NAN if it is not known */
    double penalty; /* a share of that */
    double score;   /* what counts; NAN if it is not known */
    TeacherMark teacher;
    bool is_remembered; /* its verdict is from an earlier run */
    Lateness late;
    int handin;       /* the one that counts, or -1 */
    char *trouble;    /* safe to show the student; may be NULL */
    char *fault;      /* the judge's own words after a JE; may be NULL */
    char *suggestion; /* a setting that would accept a wrong answer, in words; may be NULL */
    guint8 *codes;    /* a VerdictCode for each test; NULL if none was run */
    Prints *prints;
} Mark;

/* In what way the work that a student is marked on is that of others too. */
typedef enum {
    SHARING_NONE,
    SHARING_BY_ONE,  /* one member handed it in for the group */
    SHARING_COPIES,  /* several members handed in the same files */
    SHARING_NAMED,   /* it is under the group's name */
    SHARING_UNKNOWN, /* Canvas has it under the student's id, but under a name that is not known */
} Sharing;

typedef struct {
    Person person;        /* with the roster's spelling of the name, where it has one */
    const Sender *sender; /* the work that is marked; NULL if there is none */
    const Sender *own;    /* what is under their own name or id: the same, a copy, or NULL */
    Sharing sharing;
    const StudentGroup *group; /* may be NULL */
    int row;                   /* in the roster; negative if not there */
    gint64 due;                /* with any extension; 0 if there is none */
    char *page;                /* "feedback/NAME-ID.html" */
    GPtrArray *overrides;      /* of Override, borrowed: those for their group, then their own */

    /* Each is safe to show the student, and may be NULL. */
    const char *trouble;         /* why it is not known which work is theirs */
    const char *missing_trouble; /* why work that is not found may not be missing */

    Mark *marks; /* by task */
    Standing standing;
    double score;        /* NAN until a person has looked, and for one who is excused */
    TeacherMark teacher; /* on the sum of several tasks */
    Lateness late;
    char *unused_files; /* the names of those handed in that were not judged; may be NULL */
} Student;

typedef struct {
    const Assignment *assignment;
    Download *download;
    Sheet *sheet;  /* may be NULL */
    Sheet *roster; /* who is in the class: the sheet, or else the list of groups, or else NULL */
    StudentGroups *groups;
    bool may_be_group_work; /* the sheet has groups that are not used, but perhaps should be */
    GArray *students;       /* of Student; those with one sender are next to each other */
    GArray *overrides;      /* of Override; NULL without an output folder */
    GPtrArray *warnings;    /* of char, for the teacher */
    PreviousRun *previous;
} ClassList;

#define OVERRIDES_FILE "overrides.csv"

void class_list_free(ClassList *roll);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassList, class_list_free)

typedef bool StudentTest(const ClassList *roll, const Student *student);

Student *class_list_student(const ClassList *roll, size_t index);
size_t class_list_count(const ClassList *roll, Standing standing);

/* How many have another standing, although one of their problems did not compile. */
size_t class_list_count_partly_compiled(const ClassList *roll);

/* How many students, from `first` on, have its work; at least 1. */
size_t class_list_count_sharers(const ClassList *roll, size_t first);

/* A teacher's list names a student by their index, and a group by one past the last student. */
bool class_list_is_group(const ClassList *roll, int person);

/* Of Student, borrowed: that student, or that group's members. */
GPtrArray *class_list_find_students(const ClassList *roll, int person);

void class_list_warn(const ClassList *roll, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds to `counts`, by VerdictCode, how the students did on one test of one task. */
void class_list_count_codes(const ClassList *roll, size_t task, size_t test, unsigned *counts);

/* Whether there is a sheet, and the student is not in it. */
bool class_list_is_unlisted(const ClassList *roll, const Student *student);

/* Whether the sheet says that the work is not asked of the student. */
bool class_list_is_excused(const ClassList *roll, const Student *student);

/* What the student's cell in the sheet held; "" for nothing. */
const char *class_list_earlier_mark(const ClassList *roll, const Student *student);

/* Whether that stays in place of their mark: it excuses them, or they handed in nothing. */
bool class_list_keeps_cell(const ClassList *roll, const Student *student);

/* "Ada Lovelace (101)". */
char *student_name_with_id(const Student *student);

/* Adds that to a list with semicolons between. */
void student_append_name(GString *list, const Student *student);

/* Their group, if it is marked as one on this work; otherwise NULL. */
const StudentGroup *student_shared_group(const Student *student);

/* Whose work it is: the group's, which has no id, if that is marked as one; or else the student's.
 */
Person student_author(const Student *student);

/* The attempts, the oldest first. One who is only in the sheet has none. */
size_t student_handin_count(const Student *student);
Handin *student_handin(const Student *student, size_t index);

void student_clear(Student *student, size_t tasks);
void mark_clear(Mark *mark);

/* Without its prints, since the work is one. */
Mark mark_copy(const Mark *mark, size_t tests);

/* "did not compile". */
const char *standing_name(Standing standing);
