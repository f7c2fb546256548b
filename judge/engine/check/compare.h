/*
 * The default output comparison, by the rules of the Kattis default validator, and for a plain
 * problem those of layout.h too. Memory use is constant, whatever the size of a file or of a token.
 */
#pragma once

#include "engine/check/compare_result.h"
#include "problem/compare_options.h"

/*
 * Compares two seekable files from their start, without moving their offsets. On DIFFERENT,
 * `*message` describes the first difference, and may quote the answer; on FAILED (a read error) it
 * gives the cause; on SAME it is NULL. The caller frees it with g_free. Thread-safe.
 */
CompareResult compare_files(int output_fd, int answer_fd, const CompareOptions *options,
                            char **message);
