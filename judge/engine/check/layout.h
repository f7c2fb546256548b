/*
 * Whether two texts that have the same tokens also place them alike. The line of each token counts.
 * So does its column, if the answer has any layout: an indented line, a tab, or spaces in a row.
 * If it has none, several spaces count as one, and an output of text may be indented as a whole.
 */
#pragma once

#include "engine/check/compare_result.h"

/* As compare_files. */
CompareResult layout_compare(int output_fd, int answer_fd, char **message);
