/* Checks an output against a test's `trimmed_output`. */
#pragma once

#include "engine/check/compare_result.h"
#include "problem/output_rule.h"

/* As compare_files. */
CompareResult trimmed_check(GBytes *printed, const TrimmedRule *rule, char **message);
