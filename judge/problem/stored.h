/* The files in a data folder that may be tests, and whose they are. */
#pragma once

#include "problem/loading.h"

/* The files of one name, by their paths from the data folder. Any may be NULL. */
typedef struct {
    char *input;
    char *answer;
    char *output; /* NAME.out, which the judge never makes */
} Stored;

/* Sets the `ledger` and `stored` of `loading`. Fails with JUDGE_ERROR_INPUT. */
bool stored_scan(Loading *loading, GError **error);

/* The whole path of one of those files. */
char *stored_path(const Loading *loading, const char *file);

/* Whether the judge has no record of making it. All three are false for NULL. */
bool stored_is_users(const Loading *loading, const char *file);

/* The same, but it matches the checksum list, which a checkout has without the record. */
bool stored_is_checked_out(const Loading *loading, const char *file);

/* The same, and it does not. */
bool stored_is_by_hand(const Loading *loading, const char *file);
