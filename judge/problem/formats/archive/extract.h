/*
 * Unpacking an archive of packages into the cache, once for each version of the archive. It may
 * unpack to 200 times its size (at least 512 MiB, at most 16 GiB) in 500,000 entries. A path or a
 * link that leads out of it is refused. Failures are JUDGE_ERROR_INPUT, unless the disk fails.
 */
#pragma once

#include "base/error.h"

/* The folder that holds the archive's files, less any that merely wraps them all. */
char *extract_archive(const char *path, GError **error);

/* The same, but a folder that wraps them all is kept. */
char *extract_archive_as_it_is(const char *path, GError **error);

/* Whether the archive has a file with one of `names` (NULL-terminated), or cannot be read. */
bool extract_may_hold(const char *path, const char *const *names);
