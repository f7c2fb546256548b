/* The starting points that `judge new` makes. Their files are those under templates/. */
#pragma once

#include "base/error.h"

extern const char *const TEMPLATE_KINDS[]; /* NULL-terminated */

/*
 * `problems` are the ids for a contest, up to 26. Fails with JUDGE_ERROR_INPUT if there is no such
 * kind, or if `folder` has something in it.
 */
bool template_create(const char *kind, const char *folder, char *const *problems, GError **error);
