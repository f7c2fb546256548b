/*
 * Reading a problem, whatever its format. Nothing is run, and nothing of the user's is changed.
 * loading.h lists the steps, each of which has a file of its own.
 */
#pragma once

#include "base/yaml/setting.h"
#include "problem/formats/find.h"
#include "problem/problem.h"

/* What a problem or a flag may set a limit to. */
extern const Range TIME_LIMIT_RANGE;
extern const Range MEMORY_LIMIT_RANGE;
extern const Range PROCESSES_RANGE;

typedef enum {
    LOAD_TO_JUDGE,    /* tests that a package stores are taken as they are */
    LOAD_TO_GRADE,    /* the same, and a plain problem's tests share its score */
    LOAD_TO_GENERATE, /* generators.yaml always counts */
} LoadPurpose;

/* Each fails with JUDGE_ERROR_INPUT. `argument` is as for find_problem. */
Problem *problem_load(const char *argument, LoadPurpose purpose, GError **error);
Problem *problem_load_at(const Place *place, LoadPurpose purpose, GError **error);
