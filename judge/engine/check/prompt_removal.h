/*
 * The output of a dialogue without its prompts. It is not always clear which lines are prompts, so
 * there are several candidates. Each lacks all the prompts up to some rank (prompts.h), so each is
 * a part of the next. If the answer decided line by line what is kept, a program could print every
 * possible answer before a wait, and have the right one picked for it.
 */
#pragma once

#include "engine/check/transcript.h"

/*
 * Of GBytes: the different candidates, from the shortest to the whole output. Doubtful prompts are
 * kept if one of them resembles a line of `answer`, as a running total does.
 */
GPtrArray *prompt_removal_candidates(const Transcript *transcript, GBytes *answer);

/* For when there is no answer to compare with: only what is certainly a prompt is removed. */
GBytes *prompt_removal_certain(const Transcript *transcript);
