/* The judge's plan, and the lines that answer it. Neither passes through a function of libc. */
#pragma once

#include <stdbool.h>

/* Reads the standard input, keeps the standard output, and puts /dev/null in place of both. */
void judge_harness_read_plan(void);

/* The value of the next line of that kind after the one of `previous`, which is NULL at first. */
const char *judge_harness_next_value(const char *kind, const char *previous);

/* Whether the plan has such a line. */
bool judge_harness_has_value(const char *kind, const char *value);

/* Whether this is the process that read the plan. */
bool judge_harness_is_reporter(void);

/* `fields` ends with NULL. Does nothing in any other process. */
void judge_harness_send(const char *const *fields);
