/* What the loaders of other contest systems' packages all have to find, read or make. */
#pragma once

#include "base/yaml/setting.h"
#include "problem/formats/loading.h"

/* The limit on output, for a system that states none, and whose tests may be large. */
enum { PACKAGE_OUTPUT_MIB = 64 };

#define PACKAGE_MAX_TESTS 100000
enum { PACKAGE_MAX_TEST_BYTES = 1024 * 1024 * 1024 };

extern const Range PACKAGE_POINTS;

/* The lines of a file of text, however it was saved. */
GStrv package_parts_read_lines(const char *path, GError **error);

/*
 * Reads a judge.yaml, after the package's own limits so that it overrides them. It may set only
 * what does not concern the tests, their points or their comparison.
 */
bool package_parts_read_own_settings(Loading *loading, GError **error);

/* The source at one of `stems` (NULL-terminated), from the problem's folder; or NULL. */
char *package_parts_find_source(const Loading *loading, const char *const *stems);

/*
 * If `folder` has a source called `stem` in some language, every submission in that language is
 * built with it and the headers there. A Python grader imports the submission as `module`.
 */
bool package_parts_add_graders(Loading *loading, const char *folder, const char *stem,
                               const char *module, GError **error);

/* Once it has all its graders, if any: allows only their languages, or those that are stated. */
bool package_parts_require_graders(Problem *problem, GError **error);

/* The path of a file in the cache that holds `content`. */
char *package_parts_store(const Loading *loading, GBytes *content, GError **error);

/* Gives the test `recipe`, and paths for the files that this makes. Takes `recipe`. */
bool package_parts_set_recipe(Loading *loading, Test *test, Recipe *recipe, GError **error);

/* Files one of the package's own solutions as a right one, which must get the full score. */
Example *package_parts_add_accepted(Problem *problem, const char *name, const char *path);
