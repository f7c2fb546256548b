#include "problem/formats/limit_ranges.h"

const Range TIME_LIMIT_RANGE = {0.001, 3600, "a number of seconds"};
const Range MEMORY_LIMIT_RANGE = {1, 1024 * 1024, "a number of MiB"};
const Range PROCESSES_RANGE = {1, 256, "a number of processes"};
