/*
 * A loop that prompts for each value prints the same few texts in turn, but for their numbers.
 * Many words can then be typed at once, and the waits between them found from what was printed.
 */
#pragma once

#include "engine/check/transcript.h"

enum { PROMPT_CYCLE_MAX_PERIOD = 128 };

/* What is known of one transcript. It starts as zero. */
typedef struct {
    size_t period;  /* after how many waits the latest texts repeat; 0 if they do not */
    bool is_silent; /* all of them are empty */

    size_t counted_waits;
    guint32 recent[PROMPT_CYCLE_MAX_PERIOD];  /* hashes of the texts, from the latest */
    guint32 repeats[PROMPT_CYCLE_MAX_PERIOD]; /* by period, from 1: how many in a row fit it */
} PromptCycle;

/* Takes in the waits that are new. Of the periods that fit, the one that has held longest wins. */
void prompt_cycle_update(PromptCycle *cycle, const Transcript *transcript);

/*
 * Adds the waits that were skipped since the last one. `word_ends`, of size_t, has the length of
 * what was typed after each of the words. False if what is printed has left the cycle.
 */
bool prompt_cycle_add_waits(Transcript *transcript, size_t period, const GArray *word_ends);
