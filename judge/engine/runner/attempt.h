/* One go at one test: running the program, through all its passes, and checking what it gives. */
#pragma once

#include "box/worker_boxes.h"
#include "engine/outcome.h"
#include "language/run_files.h"
#include "problem/problem.h"

typedef struct {
    const Problem *problem;
    const Test *test;
    const Program *program;
    Limits limits;
    double allowance; /* times the time limit that the program is let run for */
    GBytes **output;  /* if set, gets what the program printed, less its prompts */
    char **errors;    /* and this its standard error, as BoxResult's log */
    bool unchecked;   /* its output is not judged, unless by an interactor */
} Attempt;

/* Fails only if the judge, or one of the problem's own programs, does. */
bool attempt_run(const Attempt *attempt, WorkerBoxes *boxes, Outcome *outcome, GError **error);

/* Judges the file `output_fd` as if a program had printed it for `test`. Not for an interactor. */
bool attempt_check_output(const Problem *problem, const Test *test, WorkerBoxes *boxes,
                          int output_fd, Outcome *outcome, GError **error);

/* A test's input as a fresh copy that a program cannot change. Returns -1 on failure. */
int attempt_open_input(const Problem *problem, const char *path, GError **error);

/* What the program finds in its working folder, and beside its own files. */
bool attempt_gather_files(const Program *program, const Test *test, RunFiles *files,
                          GError **error);
