/* A test's input as its description reads it: one value for each parameter. */
#pragma once

#include "problem/description/description.h"
#include "problem/description/input_value.h"

typedef struct {
    const Description *description; /* borrowed */
    size_t count;
    InputValue *at; /* in the order of the parameters */
} Values;

/* The values are yet to be set. */
Values *values_new(const Description *description);
Values *values_copy(const Values *values);
Values *values_ref(Values *values);
void values_unref(Values *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Values, values_unref)

const Parameter *values_parameter(const Values *values, size_t index);

/* Reads and checks an input. Fails with JUDGE_ERROR_INPUT, the line and the cause. */
Values *values_parse(const Description *description, GBytes *input, GError **error);

/* Whether the file `fd` would parse. */
bool values_check_file(const Description *description, int fd, GError **error);

/* Whether every length, number and string is within its parameter's bounds. */
bool values_are_valid(const Values *values);

GBytes *values_print(const Values *values);

/* As source code would write them: "nums = [2, 0], k = 1". For a class, a line for each call. */
char *values_show(const Values *values);

ValueSize values_measure(const Values *values, size_t index);
size_t values_count_tokens(const Values *values);

/* A smaller input of the same look. It may break a rule such as `distinct`. */
Values *values_scale(const Values *values, ValueScale scale);

/* A copy in which each value is cut down to the bounds that the earlier ones give it. */
Values *values_fit(const Values *values);
