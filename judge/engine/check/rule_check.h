/* Checks an output against a test's `contains`, `regex` or `trimmed_output`. */
#pragma once

#include "engine/check/compare_result.h"
#include "problem/output_rule.h"

/* As compare_files. `errors`, which may be NULL, is searched along with the output. */
CompareResult rule_check(int output_fd, const char *errors, const OutputRule *rule,
                         bool case_sensitive, char **message);
