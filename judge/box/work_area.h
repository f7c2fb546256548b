/*
 * Taking files out of a work area that a run has kept. Whatever is not a regular file counts as
 * absent: a link is never followed, and a FIFO never waited on.
 */
#pragma once

#include "box/box.h"

/* Returns -1 if there is no such file. */
int work_area_open(const Box *box, const char *name);

/*
 * Adds to `into` the files whose names match one of `patterns`. Fails with JUDGE_ERROR_SOURCE if
 * they are larger than `max_bytes` in all.
 */
bool work_area_collect(const Box *box, char *const *patterns, size_t max_bytes, Bundle *into,
                       GError **error);

/* Whether `name` matches one of `patterns`, in which `*` also matches a slash. */
bool work_area_name_matches(char *const *patterns, const char *name);
