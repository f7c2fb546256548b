/* A student's result on one task. */
#pragma once

#include "grading/downloads/submitter.h"
#include "grading/similarity/fingerprints.h"

#define JUDGE_ERROR_DOUBT "the judge could not run it, through no fault of its author"
#define UNKNOWN_TIME_DOUBT "it may be late, and the time at which it was handed in is not known"

/* In rising order of how much of the teacher's attention it needs. */
typedef enum {
    MARK_MISSING,
    MARK_NOT_COMPILED,
    MARK_GRADED,
    MARK_NEEDS_A_LOOK,
} MarkStatus;

/* What the teacher's overrides did to a mark. */
typedef struct {
    bool is_set;
    double set_to;
    double change;
    double before; /* the mark without them; NAN if there was none */
} TeacherMark;

typedef struct {
    MarkStatus status;
    double earned;  /* before any penalty; NAN if it is not known */
    double penalty; /* a share of that */
    double score;   /* what counts; NAN if it is not known */
    TeacherMark teacher;
    bool is_remembered; /* its verdict is from an earlier run */
    bool breaks_rule;   /* it earned nothing, for a banned or required construct */
    Lateness late;
    int attempt;       /* the index of the one that counts, or -1 */
    char *doubt;       /* why it needs a look; safe to show the student; may be NULL */
    char *judge_error; /* the judge's own words after a JE; may be NULL */
    char *suggestion;  /* a setting that would accept a wrong answer, in words; may be NULL */
    guint8 *codes;     /* a VerdictCode for each test; NULL if none was run */
    Fingerprints *fingerprints;
} Mark;

void mark_clear(Mark *mark);

/* For a teammate. It has no fingerprints, so that shared work is compared only once. */
Mark mark_copy(const Mark *mark, size_t tests);

/* "did not compile". */
const char *mark_status_name(MarkStatus status);
