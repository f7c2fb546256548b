/* A class's tolerance is for its doubles. The results of its other methods must be exact. */
#pragma once

#include "problem/compare_options.h"
#include "problem/description/description.h"

/*
 * For an output that matches its answer within the tolerance. One line about the first other result
 * that is only close, or NULL if there is none.
 */
char *exact_results_find_difference(const Description *description, const CompareOptions *options,
                                    int input_fd, int output_fd, int answer_fd);
