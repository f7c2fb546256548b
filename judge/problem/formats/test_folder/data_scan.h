/* Listing the files of a data folder, without the folders that cannot hold tests. */
#pragma once

#include "problem/formats/loading.h"

/* Sets the `generated`, `data_files` and `stored` of `loading`. Fails with JUDGE_ERROR_INPUT. */
bool data_scan_run(Loading *loading, GError **error);

/* Whether `file` is in a folder such as attachments/ or solution/, which is not meant for tests. */
bool data_scan_is_in_other_folder(const char *file);
