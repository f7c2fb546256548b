/*
 * CodeRunner's comparisons. EQUALITY_TRIMMED is its EqualityGrader, which ignores white space at
 * the ends of lines and of the text. EQUALITY_NEAR is its NearEqualityGrader, which also ignores
 * empty lines, the number of spaces in a row, and the case of ASCII letters.
 */
#pragma once

#include "engine/check/compare.h"

/* As compare_files. */
CompareResult text_equality_compare(int output_fd, int answer_fd, const CompareOptions *options,
                                    char **message);
