/*
 * The other forms of a sample, such as sample/1.in.statement. They lie beside its test, or
 * generators.yaml gives them, and then they are the problem's `listed_sample_files`.
 */
#pragma once

#include "problem/problem.h"

#define SAMPLE_FILE_KINDS \
    "interaction", "out", "in.statement", "ans.statement", "in.download", "ans.download"

/* Sets `*content`, to NULL if the test `name` has no such file. Fails with JUDGE_ERROR_INPUT. */
bool sample_files_read(const Problem *problem, const char *name, const char *kind, GBytes **content,
                       GError **error);

/* The names, such as "sample/1", of those that have a form for the statement. In order. */
GStrv sample_files_list_shown(const Problem *problem);

/* Adds each form that is for downloading, as "sample/1.in" or "sample/1.ans". */
bool sample_files_add_downloads(const Problem *problem, Bundle *files, GError **error);
