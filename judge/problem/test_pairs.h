/* Which inputs and answers belong together, going by their paths alone. */
#pragma once

#include "problem/test_names.h"

/* The files are borrowed. */
typedef struct {
    const char *name;
    const TestFile *input;
    const TestFile *answer;
    const TestFile *rival; /* a file with as good a claim as one of those two, or NULL */
    TestRole rival_role;
} TestPair;

/* Of TestPair, in an order that follows from that of `files`, which are of TestFile. */
GArray *test_pairs_find(const GPtrArray *files);
