/* Judging and explaining a student's answer, or recalling that it was done. Thread-safe. */
#pragma once

#include "engine/verdict_key.h"
#include "grading/answers/student_answer.h"
#include "grading/output/output_folder.h"
#include "report/explain/reference.h"

enum { CLASS_JUDGE_EXPLAIN_SECONDS = 5 };

typedef struct {
    const char *path;   /* NULL if the problem has no solver */
    bool is_remembered; /* it passed in an earlier run, and has not run in this one */
} SolverCheck;

typedef struct {
    Engine *engine;
    const Assignment *assignment;
    OutputFolder *output;       /* NULL: nothing is remembered */
    bool fresh;                 /* nothing is recalled */
    double explain_seconds;     /* for each failure; 0 for no explanations */
    GPtrArray *references;      /* of Reference, by task, once it is prepared */
    SolverCheck *solvers;       /* likewise */
    VerdictKeyMaker *key_maker; /* likewise */
    GMutex solvers_lock;
    gint judged_count; /* as opposed to recalled */
} ClassJudge;

void class_judge_clear(ClassJudge *class_judge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassJudge, class_judge_clear)

/*
 * The problems must be prepared. Fails with JUDGE_ERROR_INPUT if one's own solver does not pass,
 * and warns if it has none. Not to be called from a worker.
 */
bool class_judge_prepare(ClassJudge *class_judge, GError **error);

typedef struct {
    Verdict *verdict;
    json_t *explanation;            /* as student_view.h shows it; may be NULL */
    bool explanation_is_remembered; /* from an earlier run, with its timings */
    char *key;                      /* of the verdict's record */
} JudgedAnswer;

void judged_answer_clear(JudgedAnswer *judged);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JudgedAnswer, judged_answer_clear)

/* Each fails if a record cannot be written, and the first also if the solver no longer passes. */
bool class_judge_judge(ClassJudge *class_judge, WorkerBoxes *boxes, size_t task,
                       const StudentAnswer *answer, JudgedAnswer *judged, GError **error);
bool class_judge_explain(ClassJudge *class_judge, WorkerBoxes *boxes, size_t task,
                         const StudentAnswer *answer, JudgedAnswer *judged, GError **error);
