/* One test of a problem: what a program is given, and what is expected of it. */
#pragma once

#include "base/blob.h"
#include "base/bundle.h"
#include "base/yaml/node.h"
#include "problem/compare_options.h"
#include "problem/output_rule.h"
#include "problem/recipe.h"
#include "problem/snippet.h"
#include "problem/unit_suite.h"

typedef struct Group Group;

/* Besides a number, what a test may expect as the exit status. */
enum { EXIT_ANY = -1, EXIT_NONZERO = -2 };

/* After a test's name, the folder of the files that it expects. */
#define EXPECTED_FOLDER ".ans.files"

/* A file that a program must leave in its working folder. */
typedef struct {
    char *name;
    char *path;    /* of what it must hold */
    Blob *content; /* that file in the snapshot */
} ExpectedFile;

typedef struct Test {
    char *name;             /* "secret/2-full/07" */
    char *input_path;       /* NULL for a unit test */
    char *answer_path;      /* NULL for an empty answer */
    GStrv arguments;        /* for the submission; may be NULL */
    char *files_folder;     /* of files for its working folder, or NULL */
    Bundle *files;          /* more such files */
    GArray *expected_files; /* of ExpectedFile */
    int exit_status;
    bool checks_leaks;         /* where the problem is sanitized */
    const char *description;   /* what it is about, for an author; may be NULL, */
    const char *hint;          /* as may this advice for one who fails it */
    const Node *case_settings; /* its `yaml` in generators.yaml, or NULL */
    size_t listed_place;       /* from 1 among the tests that judge.yaml makes; else 0 */
    Recipe *recipe;            /* NULL for a test that is simply stored */
    UnitTest unit;
    Snippet snippet;
    const struct Test *files_of; /* the generated test whose files it shares, or NULL */

    /* Its files in the snapshot, as programs are to see them. NULL until that is taken. */
    Blob *input;
    Blob *answer;
    Bundle *working_files;

    Group *group;
    size_t index;
    bool is_sample;
    bool full_feedback; /* an author may see its data */
    double points;      /* NAN: its group's `accept_score` */

    /* If not 0, a validator's points are out of this many, and earn that share of the test's. */
    double full_award;

    /* The earliest test that is the same files judged the same way; often this one. */
    const struct Test *original;
    bool is_repeated; /* some other test shares its original */

    /* The index of the next test that can still count once this one has failed. */
    size_t after_failure;

    GStrv validator_flags;
    CompareOptions compare;
    OutputRule rule;
    const Node *input_validator_flags; /* a list, a text, or a map by validator; may be NULL */
} Test;

Test *test_new(const char *name);
void test_free(Test *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Test, test_free)

/*
 * A new bundle of all the files for its working folder. Before the snapshot is taken, as when
 * tests are generated, they are read from disk, which may fail with JUDGE_ERROR_INPUT.
 */
Bundle *test_gather_files(const Test *test, GError **error);

/* The code to show where its input would be; NULL if it has none. */
const char *test_code(const Test *test);

bool test_has_arguments_or_files(const Test *test);

bool test_allows_exit(const Test *test, int status);

/* Adds what it gives a program and expects of it, apart from the contents of its own files. */
void test_add_to_digest(const Test *test, GChecksum *digest);
