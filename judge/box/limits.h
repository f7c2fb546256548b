/* The limits under which each kind of program runs in a box. */
#pragma once

#include "sandbox/wire.h"

/* The limits of a submission. The wall clock gets twice the CPU time and a second. */
Limits limits_for_submission(double seconds, double memory_mib, double output_mib,
                             unsigned processes);

/* The limits of a compiler, or of a package's own program. */
Limits limits_for_tool(double seconds, double memory_mib, double output_mib);
