/* A package's own submissions, and what each is expected to get. */
#pragma once

#include "base/pattern.h"

#include <glib.h>
#include <stdbool.h>

/* The results that a package can name, as bits. MLE and SV count as RTE, and OLE as RTE or WA. */
typedef enum {
    RESULT_AC = 1,
    RESULT_WA = 2,
    RESULT_TLE = 4,
    RESULT_RTE = 8,
    RESULT_CE = 16,
    RESULT_FAILURE = RESULT_WA | RESULT_TLE | RESULT_RTE,
    RESULT_ANY = RESULT_AC | RESULT_FAILURE,
} Results;

/* One condition on a verdict. It is met if `overall` is, or else the two conditions on tests. */
typedef struct {
    char *scope;      /* the tests or groups that it is about, as written; NULL for all */
    Pattern *pattern; /* matches their names, and the names of what is in them */

    Results overall;   /* 0: the tests alone decide */
    Results permitted; /* for every test; 0: `overall` alone decides */
    Results required;  /* of at least one test */

    double least_score; /* infinite where there is no bound */
    double most_score;
    bool not_best; /* the score must fall short of the best possible */
    char *message; /* must be in some judge's message; may be NULL */

    bool bounds_limit_below; /* its time, with a margin, must fit within the time limit */
    bool bounds_limit_above;
} Expectation;

typedef struct {
    char *name; /* "accepted/greedy.c" */
    char *path;
    char *expected;          /* its folder, or its tag */
    char *language;          /* an id, or NULL to go by the files */
    char *entry;             /* may be NULL */
    GPtrArray *expectations; /* of Expectation; none if the package does not say */
} Example;

Example *example_new(const char *name, const char *path, const char *expected);
void example_free(Example *example);

/* Whether it is filed as a right solution. */
bool example_is_accepted(const Example *example);

/* Adds an expectation that anything meets, for the caller to narrow. */
Expectation *example_expect(Example *example);

/* Whether the expectation is about the test or group `name`. */
bool expectation_covers(const Expectation *expectation, const char *name);

/* Whether some expectation forbids a result on tests that judging would skip after a failure. */
bool example_needs_all_tests(const Example *example);

/* A glob with `*` and {a,b}, as a pattern for a path and all that is under it. NULL if invalid. */
Pattern *example_compile_glob(const char *glob);
