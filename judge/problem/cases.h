/* The settings of single tests: arguments, files, exit status, names and marks. */
#pragma once

#include "base/setting.h"
#include "problem/scoring.h"

extern const Range POINTS_RANGE;

/* Whether an entry of `tests`, which may be NULL, says enough to make a test. */
bool cases_makes_test(const Node *entry);

/* Whether an entry of `tests` names the file at `path` among its `files`. */
bool cases_gives_file(const Loading *loading, const char *path);

/* Adds the tests that judge.yaml makes. `stored` has the names of the user's own as its keys. */
bool cases_add_listed(Loading *loading, GHashTable *stored, GError **error);

/* Of Scope: the test's own settings, each leading to the next and the last to `outer`. */
GArray *cases_open_scopes(Loading *loading, const Test *test, const Scope *outer, GError **error);

bool cases_read(Loading *loading, Test *test, const Scope *scope, GError **error);

/* Once the tree is built: if any test has points, makes every group the sum of its members. */
void cases_finish(Loading *loading);
