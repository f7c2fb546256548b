/* Finds a settings file that was saved under a slightly wrong name, so that it is not ignored. */
#pragma once

#include "base/error.h"

/*
 * Fails with JUDGE_ERROR_INPUT if there is nothing at `path`, but a file in its folder was clearly
 * meant to be it: judge.yml, Judge.yaml, judge.yaml.txt, "judge (1).yaml" or jugde.yaml. If
 * there is, fails only for a different file whose name has the same stem.
 */
bool settings_name_check(const char *path, GError **error);

/* The same for one file, `stray`, that is known to be meant as `path`. */
bool settings_name_check_stray(const char *stray, const char *path, GError **error);

/* What is left of a YAML file's name without its endings and a copy's mark; NULL for any other. */
char *settings_name_yaml_stem(const char *name);
