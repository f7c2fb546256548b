/* What the engine says about one submission. */
#pragma once

#include "engine/outcome.h"
#include "language/compile/compile.h"
#include "problem/problem.h"

typedef struct {
    const Test *test;
    const Outcome *outcome;
    const Test *ran_as; /* the earlier test whose run this repeats, or NULL */
    double score;       /* NAN where a test has none of its own */
} TestVerdict;

typedef struct {
    const Group *group;
    VerdictCode code;
    double score;
} GroupVerdict;

/* It borrows from the problem and the language table, which must outlive it. */
typedef struct {
    const Problem *problem;
    char *submission;

    /* If set, the submission could not be read or its language is unknown, and that is all. */
    char *refusal;

    const Language *language;
    char *language_reason; /* which Python judged a package's example, and why; or NULL */
    Mode mode;             /* MODE_PROGRAM or MODE_FUNCTION */
    VerdictCode code;
    bool breaks_rule; /* its CE is for a banned or required construct */
    char *message;
    char *judge_message;
    char *suggestion; /* that of the outcome which decided the verdict; may be NULL */
    double score;     /* NAN for JE */
    double max_score; /* INFINITY if there is no bound */
    double cpu_ms;
    double wall_ms;
    guint64 memory_kib;
    Isolation isolation;
    char *worker;       /* the name of the cluster's worker that judged it, or NULL */
    bool is_remembered; /* it and its timings are from an earlier run */
    Limits limits;
    Compilation compilation;
    GArray *groups;     /* of GroupVerdict: the subtasks */
    GArray *tests;      /* of TestVerdict: those that count */
    GPtrArray *not_run; /* of Test: those that would count, had judging not given up on TLEs */
    GArray *outcomes;   /* of Outcome, by the index of the original test */
} Verdict;

Verdict *verdict_new(const Problem *problem, const char *submission);
void verdict_free(Verdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_free)

/* Whether it says nothing of the program: it is a refusal, or JE. */
bool verdict_is_undecided(const Verdict *verdict);

/* "wrong answer". */
const char *verdict_words(const Verdict *verdict);

/* Sets the verdict that `error` calls for: a refusal, CE or JE. */
void verdict_set_error(Verdict *verdict, const GError *error);

/* How many times the problem's time limit the program got: more than 1 if it was sanitized. */
double verdict_time_factor(const Verdict *verdict);
