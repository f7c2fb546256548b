/* A box does not recover from its own failures: it tells the judge the cause, and exits. */
#pragma once

#include <stdbool.h>

/* Appends the words for errno unless that is 0. Handlers given to atexit run. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Returns `result`, or fails with "cannot <action>" if it is negative. */
long must(long result, const char *action);

/* The same for a call that returns false with errno set. */
void must_succeed(bool succeeded, const char *action);
