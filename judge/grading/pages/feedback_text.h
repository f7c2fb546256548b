/* A student's feedback as plain text, from the values of student_view.h and nothing else. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* The verdict, the compiler's log, the groups and `explanation`, which may be NULL. */
char *feedback_text_verdict(const json_t *verdict, const json_t *explanation);

/* One of a verdict's "tests". */
char *feedback_text_test(const json_t *test);

/* The first, and then each of the verdict's tests. */
char *feedback_text_with_tests(const json_t *verdict, const json_t *explanation);

/* All of a student's feedback, from the values of feedback_page.h, without their sources. */
char *feedback_text_whole(const json_t *feedback);
