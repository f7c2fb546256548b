/* A teacher's unit tests: the files, and what makes a Test one of them. */
#pragma once

#include "base/bundle.h"

typedef struct {
    Bundle *files;        /* by their paths in the problem's folder; NULL if there is no suite */
    char *origin;         /* "judge.yaml:3", for messages */
    char *solver;         /* the path of a program that must pass them all, or NULL */
    bool runs_disabled;   /* tests that are marked to be skipped count too */
    bool accepts_skipped; /* a test that is skipped on a submission has passed */

    /* Set when its tests are listed. */
    char *framework;         /* an id from engine/unit_tests/frameworks.h */
    Bundle *shown_files;     /* without the secret tests; NULL if every test is secret */
    GStrv expected_files;    /* what the starter or the solver calls its files */
    Bundle *starter_headers; /* in C and C++, for an author who hands in none; may be NULL */
    GStrv public_names;      /* the words of the suite that the starter or the solver has too */
    GStrv solver_types;      /* in Java, the solver's top-level types, with their packages */
    GArray *skipped;         /* of ListedUnitTest: those skipped on the solver; may be NULL */
} UnitSuite;

void unit_suite_clear(UnitSuite *suite);

/* Whether `name` is one of its `expected_files`. */
bool unit_suite_expects(const UnitSuite *suite, const char *name);

typedef struct {
    char *id;      /* what its harness calls it; NULL for a test of any other kind */
    char *file;    /* of the suite, which defines it */
    char *place;   /* in that file, as its harness gives that: a line, or a method's name */
    char *title;   /* from its source; may be NULL */
    bool is_shown; /* an author may see its code and its messages */

    /* "hidden", "after_due_date" or "after_published", if its source says so; static. */
    const char *withheld;
} UnitTest;

void unit_test_clear(UnitTest *test);

/* One test, as its harness lists it. The texts after `unit` are empty unless its source says. */
typedef struct {
    UnitTest unit;
    char *short_name; /* which another test may have too */
    char *weight;
    char *visibility; /* one of Gradescope's words, or "secret" if only its result is visible */
} ListedUnitTest;

/* Of ListedUnitTest. */
GArray *unit_listing_new(void);
