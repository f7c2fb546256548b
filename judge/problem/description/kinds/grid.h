/* T[][]: its numbers of rows and of columns on one line, and then a line for each row. */
#pragma once

#include "problem/description/kinds/operations.h"

extern const ValueOperations GRID_OPERATIONS;
