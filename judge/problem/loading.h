/* What the parts of the loader hand to each other while a problem is being read. */
#pragma once

#include "problem/ledger.h"
#include "problem/problem.h"

/* Whose reading of testdata.yaml holds. */
typedef enum {
    DIALECT_UNSTATED = -1,
    DIALECT_KATTIS,
    DIALECT_DOMJUDGE,
} Dialect;

typedef struct {
    Problem *problem;
    Format format;
    bool scores_as_legacy; /* a current header may stand over the older settings */
    bool declares_score;   /* legacy's `validation: custom score` */
    int dialect;           /* a Dialect */
    bool has_score_tags;   /* DOMjudge's, in the submissions */
    bool declares_validator;
    bool is_interactive;
    bool minimises;
    GString *escape;       /* a path that would have left an archive */
    bool has_own_settings; /* there is a judge.yaml */
    bool wants_recipes;    /* generators.yaml counts even if tests are stored beside it */

    int random_tests;      /* -1 unless judge.yaml says */
    GStrv validator_flags; /* for every test, before its own */
    GStrv compare_flags;   /* from judge.yaml, after them */

    const Node *listed_tests; /* judge.yaml's `tests`, or NULL */
    GPtrArray *listed_globs;  /* those of its keys that are patterns */
    double usual_points;      /* of a test that has none of its own, where some have */
    unsigned timeouts;
    char *usual_solver;      /* for a test that names none; may be NULL */
    Ledger *ledger;          /* of the data folder */
    GHashTable *given_files; /* path -> GBytes, so that tests share what `files` names */

    GHashTable *tests;          /* name -> Test, until the tree takes them */
    GHashTable *group_settings; /* folder -> Node, from generators.yaml */
} Loading;

/* A path from the problem's folder. One that leaves an archive leads nowhere, and fails the load.
 */
char *loading_path(const Loading *loading, const char *relative);

/* Adds a test, in place of any other of that name. Its paths are under the data folder. */
Test *loading_add_test(Loading *loading, const char *name);

/* A test's file from its text in YAML, where the last newline is easily left out. */
GBytes *loading_end_line(const char *text);

bool loading_is_sample(const char *name);

/* Warns of each key of `map` that is not in `known`. */
void loading_warn_of_keys(Loading *loading, const Node *map, const char *const *known);

/* Adds the tests that the description gives, beside the problem's own samples and others. */
void described_add_tests(Loading *loading, bool has_samples, bool has_others);

/* The steps, in order. Each fails with JUDGE_ERROR_INPUT. */
bool metadata_load(Loading *loading, GError **error);     /* problem.yaml */
bool programs_load(Loading *loading, GError **error);     /* validators, grader and include/ */
bool domjudge_load(Loading *loading, GError **error);     /* .timelimit and domjudge-problem.ini */
bool settings_load(Loading *loading, GError **error);     /* judge.yaml */
bool inventory_load(Loading *loading, GError **error);    /* the tests, stored and planned */
bool tree_choose_rules(Loading *loading, GError **error); /* sets `scores_as_legacy` */
bool submissions_load(Loading *loading, GError **error);  /* the examples */
bool tree_build(Loading *loading, GError **error);        /* the groups and their settings */

/* In place of those steps, for a package with a problem.xml. */
bool polygon_load(Loading *loading, GError **error);
