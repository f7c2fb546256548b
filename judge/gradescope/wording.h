/* The values of classroom/view.h as plain text. They are all that a student is told. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* The verdict, the compiler's log, the groups and `explanation`, which may be NULL. */
char *wording_verdict(const json_t *verdict, const json_t *explanation);

/* One of a verdict's "tests". */
char *wording_test(const json_t *test);
