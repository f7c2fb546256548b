/*
 * Reading a problem, whatever its format. Nothing is run, and nothing of the user's is changed.
 * format_table.h lists the formats, each of which has a folder of its own.
 */
#pragma once

#include "problem/formats/find.h"
#include "problem/formats/limit_ranges.h"
#include "problem/problem.h"

typedef enum {
    LOAD_TO_JUDGE,    /* tests that a package stores are taken as they are */
    LOAD_TO_GRADE,    /* the same, and a plain problem's tests share its score */
    LOAD_TO_GENERATE, /* generators.yaml always counts */
} LoadPurpose;

/* Each fails with JUDGE_ERROR_INPUT. `argument` is as for find_problem. */
Problem *problem_load(const char *argument, LoadPurpose purpose, GError **error);
Problem *problem_load_at(const ProblemLocation *location, LoadPurpose purpose, GError **error);
