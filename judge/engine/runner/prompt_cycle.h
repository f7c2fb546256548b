/*
 * A loop that prompts for each value prints the same few texts in turn, but for their numbers.
 * Many words can then be typed at once, and the waits between them found from what was printed.
 */
#pragma once

#include "engine/check/transcript.h"

/* After how many waits the texts before the latest ones repeat; 0 if they do not, or are empty. */
size_t prompt_cycle_find_period(const Transcript *transcript);

/*
 * Adds the waits that were skipped since the last one. `word_ends`, of size_t, has the length of
 * what was typed after each of the words. False if what is printed has left the cycle.
 */
bool prompt_cycle_add_waits(Transcript *transcript, size_t period, const GArray *word_ends);
