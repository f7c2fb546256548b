/*
 * The output of a dialogue with its prompts set aside. Each reading sets aside all the prompts down
 * to some rank, so each is a part of the next. Were the answer to decide line by line what is kept,
 * a program could print every possible answer before a wait, and have the right one picked for it.
 */
#pragma once

#include "engine/check/transcript.h"

/*
 * Of GBytes: the different readings, from the shortest to the whole output. Doubtful prompts are
 * not set aside if one of them resembles a line of `answer`, as a running total does.
 */
GPtrArray *prompt_removal_candidates(const Transcript *transcript, GBytes *answer);

/* The one reading for where there is no answer to try: it keeps all that is in any doubt. */
GBytes *prompt_removal_certain(const Transcript *transcript);
