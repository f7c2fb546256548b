/* One file of a data folder, by its path from there: what it is, and who made it. */
#pragma once

#include "problem/formats/loading.h"

/* Its whole path. */
char *data_file_path(const Loading *loading, const char *file);

/* Whether a test in judge.yaml has it among its `files`. */
bool data_file_is_given(const Loading *loading, const char *file);

/* Whether it is a compiled program, as a.out is. */
bool data_file_is_program(const Loading *loading, const char *file);

/* Whether the judge has no record of making it. This and the next two are false for NULL. */
bool data_file_is_users(const Loading *loading, const char *file);

/* Whether it has no such record but matches the checksum list, as a file from a checkout does. */
bool data_file_is_checked_out(const Loading *loading, const char *file);

/* Whether a person made it: it is neither in the judge's record nor as the checksum list has it. */
bool data_file_is_by_hand(const Loading *loading, const char *file);
