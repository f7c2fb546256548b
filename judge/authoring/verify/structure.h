/* What the package formats ask of a package beyond what it takes to judge it. Nothing is run. */
#pragma once

#include "authoring/verify/findings.h"
#include "engine/engine_types.h"

/* The problem must have its tests. */
void structure_check(const Engine *engine, const Problem *problem, Findings *findings);
