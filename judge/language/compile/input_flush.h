/*
 * Whether a C or C++ program relies on fflush(stdin) to drop the end of a line, as it does on
 * Windows. On Linux it does nothing, so a program that works there drops the line's end itself,
 * with a read whose value it never looks at, and would lose a character to the repair.
 */
#pragma once

#include "language/outline/outline.h"

/* What the files read so far show. Starts zeroed. */
typedef struct {
    bool flushes;
    bool discards;            /* it throws away something that it reads, other than to pause */
    bool may_precede_discard; /* some flush is not plainly followed by a read that is used */
} InputFlush;

void input_flush_read(InputFlush *flush, const Outline *outline);
bool input_flush_is_relied_on(const InputFlush *flush);
