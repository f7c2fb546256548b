/* Which of a program's functions call which, as far as names and counts of arguments tell. */
#pragma once

#include "language/constructs/code.h"

typedef struct {
    CodePlace place;
    size_t caller;
    size_t callee;
} Call;

/* Of Call. The functions are numbered from 0, and `*count` is set to how many there are. */
GArray *calls_list(const Code *code, Certainty certainty, size_t *count);
