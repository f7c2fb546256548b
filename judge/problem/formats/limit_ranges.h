/* What a problem or a flag may set a limit to. */
#pragma once

#include "base/yaml/setting.h"

extern const Range TIME_LIMIT_RANGE;
extern const Range MEMORY_LIMIT_RANGE;
extern const Range PROCESSES_RANGE;
