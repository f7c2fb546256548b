/* The programs that a problem's recipes name, and what each generated file depends on. */
#pragma once

#include "engine/problem_tool.h"
#include "problem/problem.h"

typedef struct TestGenerator {
    Engine *engine;
    const Problem *problem;
    Limits limits;
    GPtrArray *tools;      /* of Tool */
    GHashTable *by_path;   /* the same */
    char *build_digest;    /* of what the problem adds to its solver */
    GPtrArray *validators; /* those of the problem's that can be run */
} TestGenerator;

/* Reads, but does not yet build, all that the problem's recipes and `extra` (may be NULL) run. */
TestGenerator *test_generator_new(Engine *engine, Problem *problem, const Recipe *extra,
                                  GError **error);
void test_generator_free(TestGenerator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestGenerator, test_generator_free)

/*
 * Digests of all that a file is made from. `input_identity` changes when the input does. `file`
 * names an expected file, or is NULL for the answer itself.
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
