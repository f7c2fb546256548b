/* Which toolchains an assignment needs, for its students' programs and for its own. */
#pragma once

#include "engine/engine.h"
#include "grading/assignment/assignment.h"

/* One line for each command, sorted: its name, and then the packages that provide it, if known. */
char *needed_toolchains_list(const Engine *engine, const Assignment *assignment);
