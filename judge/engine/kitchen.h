/* Following recipes: the programs that they name, and the files that those produce. */
#pragma once

#include "engine/workshop.h"
#include "problem/problem.h"

typedef struct Kitchen Kitchen;

/* Reads, but does not yet build, all that the problem's recipes and `extra` (may be NULL) run. */
Kitchen *kitchen_new(Engine *engine, Problem *problem, const Recipe *extra, GError **error);
void kitchen_free(Kitchen *kitchen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kitchen, kitchen_free)

/*
 * Digests of all that a file is made from. `input_identity` changes when the input does. Here and
 * below, `file` names an expected file, or is NULL for the answer itself.
 */
char *kitchen_input_key(const Kitchen *kitchen, const Test *test);
char *kitchen_answer_key(const Kitchen *kitchen, const Test *test, const char *file,
                         const char *input_identity);

bool kitchen_build(Kitchen *kitchen, GError **error);

/* The generator or solver that a recipe names. */
const Tool *kitchen_tool(const Kitchen *kitchen, const char *path);

/* Whether the problem says what a valid input is, and the judge can run all that says so. */
bool kitchen_can_validate(const Kitchen *kitchen);

/* Fails unless the file `input_fd` fits the description, and passes the validators for `test`. */
bool kitchen_validate(const Kitchen *kitchen, Crew *crew, const Test *test, int input_fd,
                      GError **error);

/* Each returns a sealed file in memory, or -1. An input has passed the validators. */
int kitchen_make_input(const Kitchen *kitchen, Crew *crew, const Test *test, GError **error);
int kitchen_make_answer(const Kitchen *kitchen, Crew *crew, const Test *test, const char *file,
                        int input_fd, GError **error);
