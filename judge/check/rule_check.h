/* Checks an output against a test's `contains` and `regex`. */
#pragma once

#include "check/compare_result.h"
#include "problem/output_rule.h"

/* As compare_files. */
CompareResult rule_check(int output_fd, const OutputRule *rule, bool case_sensitive,
                         char **message);
