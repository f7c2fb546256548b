/* The keys of judge.yaml that say how a program is to be written: banned, required, random_seed. */
#pragma once

#include "problem/problem.h"

/* After "languages" has been read. */
bool code_rules_load(Problem *problem, const Node *settings, GError **error);
