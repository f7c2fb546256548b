/*
 * A program is first run with its input as a file. If that fails, it may be run again with the
 * input typed, to find its prompts or to serve a second Scanner or a closing "Press Enter".
 *
 * A second run must not be a second chance, for a program that is random or that can tell the two
 * apart. So it counts only if it printed the same as the first, or if the first could not have been
 * accepted whatever result it gave: it opened with the same prompt, or it failed for want of input.
 */
#pragma once

#include "engine/typing.h"
#include "problem/problem.h"

typedef struct {
    const Test *test;
    const Program *program;
    Box *box;
    BoxRun run; /* whose input and output are files, as it left them */
    const BoxResult *result;
    int answer_fd; /* -1 unless an output is sure to fail if it has a prompt that this lacks */
} FirstRun;

typedef struct {
    Transcript *transcript; /* NULL if there was no second run that counts */
    BoxResult result;
    bool is_repeat; /* it printed the same, so the first run's end and usage stand */
} Dialogue;

void dialogue_clear(Dialogue *dialogue);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dialogue, dialogue_clear)

/* Fails only if the judge does. A run that is cancelled or starved counts, as that. */
bool dialogue_hold(const FirstRun *first, Dialogue *dialogue, GError **error);
