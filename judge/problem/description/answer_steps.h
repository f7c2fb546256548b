/* Finding two inputs that differ by 1 in one number, and have different answers. */
#pragma once

#include "problem/description/values.h"

/* The answer for a valid input, or NULL to stop. */
typedef GBytes *AnswerSource(const Values *values, void *context);

/*
 * Draws a short input, and bisects one of its integers that has a wide range. The result is the
 * questions that `answer` is asked. It is asked none if there is no such integer.
 */
void answer_steps_search(const Description *description, guint32 seed, AnswerSource *answer,
                         void *context);
