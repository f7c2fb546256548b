/* Reads a CLICS event feed: its contest, state, teams and problems, and then its attempts. */
#pragma once

#include "base/error.h"
#include "site/contest/standings/feed.h"

#include <stdio.h>

/* Reads to the end of `stream`. Fails with JUDGE_ERROR_INPUT, giving `name` and the line. */
ParsedFeed *feed_read(FILE *stream, const char *name, GError **error);

/* The same of a file or a pipe. */
ParsedFeed *feed_read_path(const char *path, GError **error);
