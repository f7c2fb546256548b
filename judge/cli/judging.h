/* What the commands that judge submissions share: their flags, and getting the problem ready. */
#pragma once

#include "cli/cli.h"
#include "engine/job.h"
#include "grading/assignment/assignment.h"

extern const Range BUDGET_RANGE;

/* Of run and explain. */
extern const Flag LANGUAGE_FLAG;
extern const Flag TIME_LIMIT_FLAG;
extern const Flag MEMORY_LIMIT_FLAG;
extern const Flag MODE_FLAG;

/* Of grade and gradescope. */
extern const Flag NO_EXPLAIN_FLAG;
extern const Flag BUDGET_EACH_FLAG;

/* Loads the problem that is the first operand, and applies the flags to it and to `options`. */
Problem *judging_load(const Invocation *invocation, JobOptions *options, GError **error);

/* How long to look for the cause of each failure in a class: 0 for not at all. */
double judging_explain_seconds(const Invocation *invocation);

/* Generates, builds and derives what is missing, with progress and warnings on standard error. */
bool judging_prepare(Engine *engine, Problem *problem, GError **error);
bool judging_prepare_assignment(Engine *engine, const Assignment *assignment, GError **error);

/* The two halves of judging_prepare, for a caller that may know the time limit after the first. */
bool judging_prepare_tests(Engine *engine, Problem *problem, GError **error);
bool judging_prepare_limit(Engine *engine, Problem *problem, GError **error);

/* problem_print_warnings, for each of its problems. */
void judging_print_warnings(const Assignment *assignment);
