/* A generator's command with other numbers in it, for problems that have no description. */
#pragma once

#include "problem/problem.h"

/* With a new seed and, unless `most` is 0, each larger number drawn from 1 to `most`. */
GStrv generator_arguments_random(const Recipe *recipe, GRand *random, unsigned most);

/* The largest number, apart from the seed; 0 if there is none. */
guint64 generator_arguments_largest(const Recipe *recipe);

/* With each number, apart from the seed, cut down to `most`. */
GStrv generator_arguments_capped(const Recipe *recipe, guint64 most);
