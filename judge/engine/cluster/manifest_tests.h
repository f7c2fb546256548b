/* The part of a manifest that is the tree of groups and tests. */
#pragma once

#include "engine/cluster/fields.h"
#include "problem/problem.h"

json_t *manifest_pack_tests(Packing *packing, const Problem *problem);

/* The problem has no tests yet, and its `course` is set. */
void manifest_unpack_tests(Unpacking *unpacking, json_t *packed, Problem *problem);
