/* Which toolchains an assignment needs, for its students' programs and for its own. */
#pragma once

#include "classroom/assignment.h"
#include "engine/engine.h"

/* One line for each command, sorted: its name, and then the packages that provide it, if known. */
char *needs_list(const Engine *engine, const Assignment *assignment);
