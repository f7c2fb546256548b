/*
 * Runs a program as a person at a terminal would: its input is typed a word at a time, and only
 * when it waits for more. Words and not lines, since a program may ask for each of a line's.
 */
#pragma once

#include "engine/check/transcript.h"
#include "language/program.h"

typedef struct {
    const Program *program;
    Box *box;
    BoxRun run; /* its streams are not used */
    GBytes *input;
    bool presses_enter; /* a few times when the input is used up, even if it is not asked to */
} TerminalRun;

/* Whether `input` is text that a terminal passes on unchanged. */
bool terminal_run_can_type(GBytes *input);

/* Returns NULL only if the judge fails. */
Transcript *terminal_run_record(const TerminalRun *terminal_run, BoxResult *result, GError **error);
