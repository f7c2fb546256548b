/* Running generators and solvers to make a test's files. */
#pragma once

#include "engine/generate/test_generator.h"

/*
 * Each returns a sealed file in memory, or -1. An input has passed the validators. `file` names an
 * expected file, or is NULL for the answer itself.
 */
int recipe_run_make_input(const TestGenerator *generator, WorkerBoxes *boxes, const Test *test,
                          GError **error);
int recipe_run_make_answer(const TestGenerator *generator, WorkerBoxes *boxes, const Test *test,
                           const char *file, int input_fd, GError **error);
