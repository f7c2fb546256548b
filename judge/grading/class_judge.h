/* Judging and explaining a student's answer, or recalling that it was done. Thread-safe. */
#pragma once

#include "engine/verdict.h"
#include "grading/answers/sorting.h"
#include "grading/output_folder.h"
#include "report/explain/reference.h"

enum { EXAM_EXPLAIN_SECONDS = 5 };

typedef struct {
    const char *path;   /* NULL if the problem has no solver */
    bool is_remembered; /* it passed in an earlier run, and has not run in this one */
} SolverCheck;

typedef struct {
    Engine *engine;
    const Assignment *assignment;
    OutputFolder *shelf;    /* NULL: nothing is remembered */
    bool fresh;             /* nothing is recalled */
    double explain_seconds; /* for each failure; 0 for no explanations */
    GPtrArray *references;  /* of Reference, by task, once it is prepared */
    SolverCheck *solvers;   /* likewise */
    GMutex solvers_lock;
    gint judged; /* as opposed to recalled */
} Examiner;

void examiner_clear(Examiner *examiner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Examiner, examiner_clear)

/*
 * The problems must be prepared. Fails with JUDGE_ERROR_INPUT if one's own solver does not pass,
 * and warns if it has none. Not to be called from a worker.
 */
bool examiner_prepare(Examiner *examiner, GError **error);

typedef struct {
    Verdict *verdict;
    json_t *explanation;            /* as student_view.h shows it; may be NULL */
    bool explanation_is_remembered; /* from an earlier run, with its timings */
    char *key;                      /* of the verdict's record */
} Exam;

void exam_clear(Exam *exam);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exam, exam_clear)

/* Each fails if a record cannot be written, and the first also if the solver no longer passes. */
bool exam_judge(Examiner *examiner, WorkerBoxes *boxes, size_t task, const Pile *pile, Exam *exam,
                GError **error);
bool exam_explain(Examiner *examiner, WorkerBoxes *boxes, size_t task, const Pile *pile, Exam *exam,
                  GError **error);
