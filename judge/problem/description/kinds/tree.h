/* TreeNode: a count on one line, and on the next that many values and nulls in level order. */
#pragma once

#include "problem/description/kinds/operations.h"

extern const ValueOperations TREE_OPERATIONS;
