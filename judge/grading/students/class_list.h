/* Everyone in a class: the students of the download and those of the sheet. */
#pragma once

#include "grading/output/previous_run.h"
#include "grading/students/student.h"

typedef struct {
    const Assignment *assignment;
    Download *download;
    Sheet *sheet;  /* may be NULL */
    Sheet *roster; /* who is in the class: the sheet, or else the list of groups, or else NULL */
    StudentGroups *groups;
    bool may_be_group_work; /* the sheet has groups that are not used, but perhaps should be */
    GArray *students;       /* of Student; those who share work are next to each other */
    GArray *overrides;      /* of Override; NULL without an output folder */
    GPtrArray *warnings;    /* of char, for the teacher */
    PreviousRun *previous;
} ClassList;

/* An empty one. `out` is its output folder, or NULL. */
ClassList *class_list_new(const Assignment *assignment, const char *out);

/* `row` is as in Student. The result is valid until the next is added. */
Student *class_list_add_student(ClassList *class_list, Person person, int row);

void class_list_free(ClassList *class_list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassList, class_list_free)

typedef bool StudentTest(const ClassList *class_list, const Student *student);

Student *class_list_student(const ClassList *class_list, size_t index);
size_t class_list_count(const ClassList *class_list, MarkStatus status);

/* How many have a problem that did not compile, but some other status. */
size_t class_list_count_partly_compiled(const ClassList *class_list);

/* How many students, from `first` on, share that student's work; at least 1. */
size_t class_list_count_sharers(const ClassList *class_list, size_t first);

/* Whether the student shares the work of the one before them in the list. */
bool class_list_shares_with_previous(const ClassList *class_list, size_t index);

/*
 * In overrides, extensions and times, `person` is a student's index, or else the number of students
 * plus a group's index.
 */
bool class_list_is_group(const ClassList *class_list, int person);

/* Of Student, borrowed: that student, or that group's members. */
GPtrArray *class_list_find_students(const ClassList *class_list, int person);

void class_list_warn(const ClassList *class_list, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds to `counts`, by VerdictCode, how the students did on one test of one task. */
void class_list_count_codes(const ClassList *class_list, size_t task, size_t test,
                            unsigned *counts);

/* Whether there is a sheet, and the student is not in it. */
bool class_list_is_unlisted(const ClassList *class_list, const Student *student);

/* Whether the sheet or the site says that the work is not asked of the student. */
bool class_list_is_excused(const ClassList *class_list, const Student *student);

/* What the student's cell in the sheet held; "" for nothing. */
const char *class_list_earlier_mark(const ClassList *class_list, const Student *student);

/* Whether the cell is left as it is: it excuses them, or they handed in nothing. */
bool class_list_keeps_cell(const ClassList *class_list, const Student *student);
