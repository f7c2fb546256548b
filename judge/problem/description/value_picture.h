/* Arguments and results for a person to read: as source code has them, with small trees drawn. */
#pragma once

#include "problem/description/values.h"

/* A line for each argument, as in "head = [1, 2]". For a class, a line for each call. */
char *value_picture_of_input(const Values *values);

/* Of a result as a driver prints it. NULL if `written` is not a short one of `type`. */
char *value_picture_of_result(const ValueType *type, GBytes *written, bool draws_trees);
