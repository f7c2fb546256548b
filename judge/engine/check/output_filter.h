/* The default comparison, after taking out of both texts what a teacher does not care about. */
#pragma once

#include "base/pattern.h"
#include "engine/check/compare.h"

/* As compare_files, with the `ignore` and `numbers_only` of `options` applied first. */
CompareResult output_filter_compare(int output_fd, int answer_fd, const CompareOptions *options,
                                    char **message);

/* Only the numbers and the line breaks of `text`. Each number is in its shortest spelling. */
GBytes *output_filter_numbers(GBytes *text);
