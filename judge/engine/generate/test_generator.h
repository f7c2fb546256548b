/* Following recipes: the programs that they name, and the files that those produce. */
#pragma once

#include "engine/problem_tool.h"
#include "problem/problem.h"

typedef struct TestGenerator TestGenerator;

/* Reads, but does not yet build, all that the problem's recipes and `extra` (may be NULL) run. */
TestGenerator *test_generator_new(Engine *engine, Problem *problem, const Recipe *extra,
                                  GError **error);
void test_generator_free(TestGenerator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestGenerator, test_generator_free)

/*
 * Digests of all that a file is made from. `input_identity` changes when the input does. Here and
 * below, `file` names an expected file, or is NULL for the answer itself.
 */
char *test_generator_input_key(const TestGenerator *generator, const Test *test);
char *test_generator_answer_key(const TestGenerator *generator, const Test *test, const char *file,
                                const char *input_identity);

bool test_generator_build(TestGenerator *generator, GError **error);

/* The generator or solver that a recipe names. */
const Tool *test_generator_tool(const TestGenerator *generator, const char *path);

/* Whether the problem says what a valid input is, and the judge can run all that says so. */
bool test_generator_can_validate(const TestGenerator *generator);

/* Fails unless the file `input_fd` fits the description, and passes the validators for `test`. */
bool test_generator_validate(const TestGenerator *generator, WorkerBoxes *boxes, const Test *test,
                             int input_fd, GError **error);

/* Each returns a sealed file in memory, or -1. An input has passed the validators. */
int test_generator_make_input(const TestGenerator *generator, WorkerBoxes *boxes, const Test *test,
                              GError **error);
int test_generator_make_answer(const TestGenerator *generator, WorkerBoxes *boxes, const Test *test,
                               const char *file, int input_fd, GError **error);
