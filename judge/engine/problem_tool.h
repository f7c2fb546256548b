/*
 * Building and running a problem's own programs. That happens in boxes, as for any submission,
 * but a fault in one is the problem's: JUDGE_ERROR_INPUT.
 */
#pragma once

#include "engine/engine.h"
#include "problem/problem.h"

enum { TOOL_SECONDS = 60, TOOL_MEMORY_MIB = 2048 };

/*
 * What work that is not timed, such as a validator's, reserves in the memory quota: what it is
 * expected to use. Without a reservation it could disturb a run that is being timed alone.
 */
enum { UNTIMED_WORK_KIB = 256 * 1024 };

/* Why the judge cannot run the tool here, as for a .ctd file or a missing compiler; else NULL. */
char *problem_tool_obstacle(const Tool *tool, const Languages *languages);

/* Builds it, unless it is built already. */
bool problem_tool_build(Engine *engine, Tool *tool, WorkerBoxes *boxes, GError **error);

/* Builds those of `tools` (of Tool) that are not built yet, on all workers. */
bool problem_tool_build_all(Engine *engine, GPtrArray *tools, GError **error);

/* Runs it in the tools' box. Fails unless it exits with `wanted_status`, which is as a test's. */
bool problem_tool_run(const Tool *tool, WorkerBoxes *boxes, BoxRun run, int wanted_status,
                      GError **error);

/* The same check of a run that is over. */
bool problem_tool_check_end(const Tool *tool, const BoxResult *result, const Limits *limits,
                            int wanted_status, GError **error);
