/* Says how a result of a function or a method differs, with values as source code has them. */
#pragma once

#include "problem/description/description.h"

/*
 * One line, such as "call 3, top(): expected 5, got 2". NULL where the first difference between the
 * files says more: for plain values, for long ones, and for output that is not a result.
 */
char *result_difference_describe(const Description *description, int input_fd, int output_fd,
                                 int answer_fd);
