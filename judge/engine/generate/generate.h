/* Bringing a problem's generated tests up to date. */
#pragma once

#include "engine/engine.h"
#include "problem/problem.h"

typedef enum {
    GENERATE_AS_NEEDED, /* what is missing or stale */
    GENERATE_AND_LIST,  /* the same, and write the checksum list */
    GENERATE_AND_CHECK, /* everything afresh, and compare with the checksum list */
} GenerateMode;

typedef struct {
    size_t tests;           /* that have a recipe */
    size_t made;            /* this time */
    char *folder;           /* where they are */
    GPtrArray *differences; /* of char: what the check found */
} GenerateResult;

void generate_result_clear(GenerateResult *generated);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GenerateResult, generate_result_clear)

/* Told, from any thread, how far generation is. May be NULL. */
typedef void GenerateProgress(const Problem *problem, size_t done, size_t total);

/*
 * Where the data folder is read-only, tests go to the cache and their paths are changed to match.
 * Fails with JUDGE_ERROR_INPUT if a generator, validator or solver does.
 */
bool generate_tests(Engine *engine, Problem *problem, GenerateMode mode, GenerateProgress *progress,
                    GenerateResult *generated, GError **error);
