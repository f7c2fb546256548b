/* The contest's problems. Those that let go of the lock for a while say so. */
#pragma once

#include "site/contest_state.h"

void contest_problems_free_version(ProblemVersion *version);

bool contest_problems_load(ContestState *state, GError **error);

/* Reads its folder again, letting go of the lock. If that fails, the old version stays. */
bool contest_problems_reload(ContestState *state, ContestProblem *contest_problem, GError **error);

/* NULL if there is no such problem. */
ContestProblem *contest_problems_find(const ContestState *state, const char *id);

/* `viewer` is NULL for the public. The second refuses a problem that is hidden or absent. */
bool contest_problems_are_shown(const ContestState *state, const Account *viewer);
ContestProblem *contest_problems_find_for(const ContestState *state, const Account *viewer,
                                          const char *id, GError **error);

const char *contest_problems_name(const ContestProblem *contest_problem);

/* Builds it the first time, letting go of the lock. */
const Reference *contest_problems_reference(ContestState *state, ProblemVersion *version);
