/* The files in a data folder that may be tests, and whose they are. */
#pragma once

#include "problem/formats/loading.h"

/* The files of one name, by their paths from the data folder. Any may be NULL. */
typedef struct {
    char *input;
    char *answer;
    char *output; /* an answer by a name that the judge never gives, such as NAME.out */
} Stored;

/* Sets the `ledger`, `data_files` and `stored` of `loading`. Fails with JUDGE_ERROR_INPUT. */
bool stored_scan(Loading *loading, GError **error);

/* The entry that has `file` as its NAME.in, NAME.ans or NAME.out, or NULL. */
Stored *stored_find(const Loading *loading, const char *file);

/* Each gives a file of any name to the test `name`, and takes it from the entry that had it. */
void stored_set_input(Loading *loading, const char *name, const char *file);
void stored_set_answer(Loading *loading, const char *name, const char *file);

/* Whether there is a NAME.yaml or a NAME.files. */
bool stored_has_settings_or_files(const Loading *loading, const char *name);

/* Whether it is the NAME.yaml of an entry. */
bool stored_is_settings(const Loading *loading, const char *file);

/* The whole path of one of those files. */
char *stored_path(const Loading *loading, const char *file);

/* Whether a test in judge.yaml has it among its `files`. */
bool stored_is_given(const Loading *loading, const char *file);

/* Whether it is a compiled program, as a.out is. */
bool stored_is_program(const Loading *loading, const char *file);

/* Whether the judge has no record of making it. All three are false for NULL. */
bool stored_is_users(const Loading *loading, const char *file);

/* Whether it has no such record but matches the checksum list, as a file from a checkout does. */
bool stored_is_checked_out(const Loading *loading, const char *file);

/* Whether a person made it: it is neither in the judge's record nor as the checksum list has it. */
bool stored_is_by_hand(const Loading *loading, const char *file);

/* The entry's answer, or NULL if it has none that a solver did not make. */
const char *stored_own_answer(const Loading *loading, const Stored *stored);

/* Whether it is in a folder such as attachments/ or solution/, which is not meant for tests. */
bool stored_is_in_other_folder(const char *file);

/* Whether the test's name, and the path of its input if that is stored, begin with "sample". */
bool stored_is_sample(const Loading *loading, const char *name);
