/* What a program is compared with: the problem's solver, validators and generators, built once. */
#pragma once

#include "engine/generate/test_generator.h"

/* It is not changed once it is built, so threads may share it. */
typedef struct {
    Engine *engine;
    const Problem *problem;
    Recipe recipe;            /* one that only names the solver */
    TestGenerator *generator; /* NULL if no new input can be judged */
    char *obstacle;           /* why it is NULL */
    const Tool *solver;       /* set with `generator` */
} Reference;

/* The problem must be prepared, and outlive the result. Not to be called from a worker. */
Reference *reference_new(Engine *engine, Problem *problem);

/* Its two halves. The first reads the programs; the second does nothing when it is called again. */
Reference *reference_read(Engine *engine, Problem *problem);
void reference_build(Reference *reference);

void reference_free(Reference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reference, reference_free)

/* The path of the problem's solver, or else of an accepted submission; or NULL. Borrowed. */
const char *reference_find_solver(const Engine *engine, const Problem *problem);
