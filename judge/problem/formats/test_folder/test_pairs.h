/* Which inputs and answers belong together, going by their paths alone. */
#pragma once

#include "problem/formats/test_folder/test_file_names.h"

/* The files are borrowed. */
typedef struct {
    const char *name;
    const TestFile *input;
    const TestFile *answer; /* NULL for a file that is surely an input, but has no answer */
    const TestFile *rival;  /* a file with as good a claim as one of those two, or NULL */
    TestRole rival_role;
} TestPair;

/* Of TestPair, in an order that follows from that of `files`, which are of TestFile. */
GArray *test_pairs_find(const GPtrArray *files);

/* Whether the input's own path says that it is one, as 01 and 1.dat do not. */
bool test_pair_has_marked_input(const TestPair *pair);

/* True of those, and of 1.dat with 1.ans, but not of hw1.txt with hw1_answers.txt. */
bool test_pair_is_plainly_test(const TestPair *pair);

/* Whether the two are laid out in one way. */
bool test_pair_is_named_like(const TestPair *pair, const TestPair *other);
