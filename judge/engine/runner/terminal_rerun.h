/*
 * A program is first run with its input as a file. If that fails, it may be run again with the
 * input typed, to find its prompts or to serve a second Scanner or a closing "Press Enter".
 *
 * A second run must not be a second chance, for a program that is random or that can tell the two
 * apart. So as a rule it only shows where the prompts are in the first run's output. It takes the
 * first run's place only if that could not have been accepted, whatever result it gave: it opened
 * with a prompt that the answer lacks, or it failed because the input had ended.
 */
#pragma once

#include "engine/runner/terminal_run.h"
#include "problem/problem.h"

typedef struct {
    const Test *test;
    const Program *program;
    Box *box;
    BoxRun run;        /* whose input and output are files, as it left them */
    BoxResult *result; /* becomes that of a second run which takes this one's place */
    int answer_fd;     /* the answer if the comparison is strict (output_check_is_strict), or -1 */
} FirstRun;

typedef struct {
    Transcript *transcript; /* NULL if there was no second run that is of use */
    bool replaces_first;
} TerminalRerun;

void terminal_rerun_clear(TerminalRerun *rerun);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TerminalRerun, terminal_rerun_clear)

/* Fails only if the judge does. A second run that is cancelled or starved replaces the first. */
bool terminal_rerun_if_useful(const FirstRun *first, TerminalRerun *rerun, GError **error);
