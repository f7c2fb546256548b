/* Problems whose programs read and write files, in place of the standard streams. */
#pragma once

#include "problem/problem.h"

bool named_files_is_valid(const char *name);

/* Replaces `*name`, which the problem owns, if `map` has `key`. An empty text means the stream. */
bool named_files_read(const Node *map, const char *key, char **name, GError **error);
