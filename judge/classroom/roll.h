/* Everyone to be accounted for: the download's students and the sheet's, with their marks. */
#pragma once

#include "classroom/assignment.h"
#include "classroom/download.h"
#include "engine/outcome.h"
#include "gradebook/overrides.h"
#include "gradebook/sheet.h"
#include "similarity/similarity.h"

/* In rising order of what a teacher must attend to. */
typedef enum {
    STANDING_MISSING,
    STANDING_NOT_COMPILED,
    STANDING_GRADED,
    STANDING_DOUBTFUL
} Standing;

/* A student's result on one task. */
typedef struct {
    Standing standing;
    double earned;  /* before any penalty; NAN if it is not known */
    double penalty; /* a share of that */
    double score;   /* what counts; NAN if it is not known */
    bool overridden;
    bool is_remembered; /* its verdict is from an earlier run */
    Lateness late;
    int handin;       /* the one that counts, or -1 */
    char *trouble;    /* safe to show the student; may be NULL */
    char *fault;      /* the judge's own words after a JE; may be NULL */
    char *suggestion; /* a setting that would accept a wrong answer, in words; may be NULL */
    guint8 *codes;    /* a VerdictCode for each test; NULL if none was run */
    Prints *prints;
} Mark;

typedef struct {
    Person person;        /* with the sheet's spelling of the name, where it has one */
    const Sender *sender; /* NULL for one who is only in the sheet */
    int row;              /* in the sheet; negative if not there */
    gint64 due;           /* with any extension; 0 if there is none */
    char *page;           /* "feedback/NAME-ID.html" */
    GPtrArray *overrides; /* of Override, borrowed */

    Mark *marks; /* by task */
    Standing standing;
    double score; /* NAN until a person has looked */
    Lateness late;
} Student;

typedef struct {
    const Assignment *assignment;
    Download *download;
    Sheet *sheet;      /* may be NULL */
    GArray *students;  /* of Student */
    GArray *overrides; /* of Override; NULL without an output folder */
} Roll;

/* Those that are not needed may be NULL. */
typedef struct {
    const char *submissions;
    const char *out;
    const char *sheet;
    const char *column;
    const char *times;
} RollPaths;

#define OVERRIDES_FILE "overrides.csv"

/*
 * Reads all that says who is in the class, and writes nothing. `assignment` must outlive it. Fails
 * with JUDGE_ERROR_INPUT, also if `paths.out` is in a format that this judge does not know.
 */
Roll *roll_call(const Assignment *assignment, RollPaths paths, GError **error);
void roll_free(Roll *roll);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roll, roll_free)

Student *roll_student(const Roll *roll, size_t index);
size_t roll_count(const Roll *roll, Standing standing);

/* Adds to `counts`, by VerdictCode, how the students did on one test of one task. */
void roll_count_codes(const Roll *roll, size_t task, size_t test, unsigned *counts);

/* Whether there is a sheet, and the student is not in it. */
bool roll_is_unlisted(const Roll *roll, const Student *student);

/* Whether anyone is, so that "missing" may be a mismatch. */
bool roll_has_unlisted(const Roll *roll);

/* The attempts, the oldest first. One who is only in the sheet has none. */
size_t student_handin_count(const Student *student);
Handin *student_handin(const Student *student, size_t index);

void mark_clear(Mark *mark);

/* "did not compile". */
const char *standing_name(Standing standing);
