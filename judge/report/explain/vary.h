/* A generator's command with other numbers in it, for problems that have no description. */
#pragma once

#include "problem/problem.h"

/* With a new seed and, unless `most` is 0, each larger number drawn from 1 to `most`. */
GStrv vary_at_random(const Recipe *recipe, GRand *random, unsigned most);

/* The largest number, apart from the seed; 0 if there is none. */
guint64 vary_largest(const Recipe *recipe);

/* With each number, apart from the seed, cut down to `most`. */
GStrv vary_capped(const Recipe *recipe, guint64 most);
