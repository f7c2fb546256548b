/* What the parts of the loader hand to each other while a problem is being read. */
#pragma once

#include "problem/generated_record.h"
#include "problem/problem.h"

/* `scoring` in judge.yaml: which system's reading of testdata.yaml holds, or all or nothing. */
typedef enum {
    SCORED_AS_UNSTATED = -1,
    SCORED_AS_KATTIS,
    SCORED_AS_DOMJUDGE,
    SCORED_AS_PASS_FAIL,
} ScoredAs;

typedef struct {
    Problem *problem;
    bool wants_recipes; /* generators.yaml counts even if tests are stored beside it */
    bool wants_marks;   /* each test of a plain problem has a share of the score */
    GString *escape;    /* a path that would have left an archive */

    /* From problem.yaml. */
    bool declares_score; /* legacy's `validation: custom score` */
    bool declares_validator;
    bool is_interactive;
    GStrv validator_flags; /* for every test, before its own */

    /* From judge.yaml. */
    bool has_own_settings;           /* there is one */
    int scored_as;                   /* a ScoredAs */
    int random_tests;                /* -1 unless it says */
    GStrv compare_flags;             /* for every test, after its own */
    CompareOptions compare_defaults; /* see comparison.h */
    const Node *listed_tests;        /* its `tests`, or NULL */
    GPtrArray *listed_globs;         /* those of their keys that are patterns */
    double usual_points;             /* of a test that has none of its own, where some have */

    /* From the data folder, generators.yaml and the submissions. */
    GeneratedRecord *generated;
    GPtrArray *data_files;      /* the paths from the data folder, in byte order */
    GHashTable *stored;         /* name -> StoredTest */
    GHashTable *tests;          /* name -> Test, until the tree takes them */
    GHashTable *group_settings; /* folder -> Node, from generators.yaml */
    GHashTable *given_paths;    /* the set of those that `files` names, canonical */
    GHashTable *given_files;    /* path -> GBytes, so that tests share what `files` names */
    char *usual_solver;         /* for a test that names none; may be NULL */
    GroupRules group_rules;     /* the format's, unless a 2025-09 package has legacy's settings */
    bool has_score_tags;        /* DOMjudge's, in the submissions */
} Loading;

/* The problem must have its `format`. */
Loading loading_start(Problem *problem);
void loading_clear(Loading *loading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loading, loading_clear)

/* A path from the problem's folder. One that leaves an archive leads nowhere and fails the load. */
char *loading_path(const Loading *loading, const char *relative);

/* The path of `name`, with `suffix` after it, in the data folder. */
char *loading_data_path(const Loading *loading, const char *name, const char *suffix);

/* Adds a test, in place of any other of that name. Its paths are under the data folder. */
Test *loading_add_test(Loading *loading, const char *name);

/* A test's file from its text in YAML, where the last newline is easily left out. */
GBytes *loading_end_line(const char *text);

/* If `map` has a text at `key`, replaces `*content` with it, its last line ended. */
bool loading_read_content(const Node *map, const char *key, GBytes **content, GError **error);

bool loading_is_sample(const char *name);

/* Warns of each key of `map` that is not in `known`. */
void loading_warn_of_keys(Loading *loading, const Node *map, const char *const *known);
