/* A .tar.gz of any size turned into records, a block at a time. For judge-unpack, in its box. */
#pragma once

#include "base/error.h"

/*
 * Takes files, folders, and links that climb to the top and then descend. Anything else, and
 * damage, is a JUDGE_ERROR_INPUT, after which the last record may be unfinished.
 */
bool tar_records_convert(int archive_fd, int records_fd, GError **error);
