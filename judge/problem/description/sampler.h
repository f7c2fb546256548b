/* Random inputs that fit a description. A seed gives the same input on every machine. */
#pragma once

#include "problem/description/kinds/random_source.h"
#include "problem/description/values.h"

/* Raised whenever a seed may give another input, so that the tests drawn before are made again. */
enum { SAMPLER_VERSION = 1 };

/*
 * An input whose arrays, grids and strings hold about `cells` cells at most, as far as the
 * description allows. The numbers come in a random style: uniform, small, few, or at the bounds.
 */
Values *sampler_draw(const Description *description, guint32 seed, size_t cells);

/* The same with all the choices given, apart from `source.random`. */
Values *sampler_draw_from(const Description *description, guint32 seed, RandomSource source);

/* The shortest input, with each number at its least or at its most. */
Values *sampler_edge(const Description *description, bool most);

/* Test `number` (from 0) of a set of `count`, which goes from the smallest input to the largest. */
Values *sampler_test(const Description *description, unsigned number, unsigned count);

/* The cells of the largest parameter, at its largest. */
size_t sampler_most_cells(const Description *description);

/* The cells of all the parameters together, each at its smallest. */
size_t sampler_least_cells(const Description *description);
