/*
 * Skips quickly over many numbers that differ. It accepts only ordinary decimals that are well
 * within the tolerance, and rejects nothing: wherever it stops, tolerance.h decides.
 */
#pragma once

#include "problem/compare_options.h"

enum { FAST_PATH_PADDING_BYTES = 16 };

/*
 * Given the starts of two tokens, moves both to the white space after the last pair that it
 * accepts. Returns false if it accepts none. Each text must be followed by FAST_PATH_PADDING_BYTES
 * of zeros, and may end within a token.
 */
bool tolerance_fast_path_skip(const char **output, const char **answer,
                              const CompareOptions *options);
