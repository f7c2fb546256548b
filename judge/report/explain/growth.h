/* Timing a program that is too slow on growing inputs, beside the solver. */
#pragma once

#include "report/explain/curve.h"
#include "report/explain/stress_tester.h"

typedef struct {
    char *measure;    /* what a point's size is of */
    double full_size; /* that of the slow test */
    Curve own;
    Curve solver; /* its points are NULL if there is no solver */
} Growth;

void growth_free(Growth *growth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Growth, growth_free)

/* The tester's model is the test that takes too long. NULL if no run at all could be timed. */
Growth *growth_measure(const StressTester *tester);

/*
 * A size may be the very number that a secret test holds, so this rounds the slow test's to one
 * digit, and the others to two.
 */
void growth_round_sizes(Growth *growth);
