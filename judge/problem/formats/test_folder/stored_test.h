/* The files in a data folder that may be tests, gathered by the name of the test. */
#pragma once

#include "problem/formats/loading.h"

/* The files of one name, by their paths from the data folder. Any may be NULL. */
typedef struct {
    char *input;
    char *answer;
    char *output; /* an answer by a name that the judge never gives, such as NAME.out */
} StoredTest;

/* An empty table for the `stored` of a Loading. */
GHashTable *stored_test_table_new(void);

/* Gives `file` to its entry if it is a NAME.in, NAME.ans or NAME.out. Fails if that has one. */
bool stored_test_add_file(Loading *loading, const char *file, GError **error);

/* The entry that has `file` as its NAME.in, NAME.ans or NAME.out, or NULL. */
StoredTest *stored_test_find(const Loading *loading, const char *file);

/* Each gives a file of any name to the test `name`, and takes it from the entry that had it. */
void stored_test_set_input(Loading *loading, const char *name, const char *file);
void stored_test_set_answer(Loading *loading, const char *name, const char *file);

/* Whether there is a NAME.yaml or a NAME.files. */
bool stored_test_has_settings_or_files(const Loading *loading, const char *name);

/* Whether it is the NAME.yaml of an entry. */
bool stored_test_is_settings_file(const Loading *loading, const char *file);

/* The entry's answer, or NULL if it has none that a solver did not make. */
const char *stored_test_own_answer(const Loading *loading, const StoredTest *stored);

/* Whether the test's name, and the path of its input if that is stored, begin with "sample". */
bool stored_test_is_sample(const Loading *loading, const char *name);
