/* Which of a problem's generated files are up to date, and how they compare with the record. */
#pragma once

#include "engine/generate/test_generator.h"
#include "problem/generated_record.h"

/* One of a test's files. */
typedef struct {
    char *name;   /* from the data folder */
    char **path;  /* the test's own field */
    char *key;    /* a digest of all that it is made from */
    char *digest; /* of the judge's version of it; NULL if there is none yet */
    FileState state;
    const char *expected_name; /* for an expected file, its name in the working folder */
    bool is_given;             /* the user's own, which no recipe gives */
} GeneratedFile;

/* A test that has a recipe. */
typedef struct {
    const Test *test;
    size_t file_count;
    GeneratedFile *files; /* the input, any expected files, and last the answer */
} GeneratedTest;

/* Of GeneratedTest. */
typedef GArray GeneratedTests;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GeneratedTests, g_array_unref)

/* `record` is that of the problem's data folder. */
GeneratedTests *generated_tests_examine(const Problem *problem, const TestGenerator *generator,
                                        GeneratedRecord *record);

GeneratedTest *generated_tests_at(const GeneratedTests *tests, size_t index);

/* Points the tests at the folder of `record` for whatever the data folder lacks. */
void generated_tests_move(GeneratedTests *tests, const TestGenerator *generator,
                          GeneratedRecord *record);

/* Whether the file is fit to be judged with: fresh, or the user's. */
bool generated_file_is_settled(const GeneratedFile *file);

/* To be called once the input has been made: an answer to any other input is stale. */
void generated_test_follow_input(GeneratedTest *made, const TestGenerator *generator);

/* The digests of the generated files, by name. The texts are borrowed from `tests`. */
GHashTable *generated_tests_digests(const GeneratedTests *tests);

/* Warns of each file that a person changed or put in a recipe's way, and adds it to the list. */
void generated_tests_report_changes(const GeneratedTests *tests, Problem *problem,
                                    GPtrArray *differences);
