/* TreeNode: a count on one line, and on the next that many values and nulls in level order. */
#pragma once

#include "problem/description/kinds/operations.h"

extern const ValueOperations TREE_OPERATIONS;

/* Adds a picture, each line of which begins with a line break. A large tree or one node has none.
 */
void tree_draw(const InputValue *tree, GString *text);
