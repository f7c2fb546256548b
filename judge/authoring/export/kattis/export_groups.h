/* Rearranges the subtasks of another system's problem as a Kattis package must have them. */
#pragma once

#include "authoring/export/kattis/kattis_package.h"

/*
 * Afterwards the root has the groups "sample" and "secret", and the tests of any one group are
 * worth the same. No score changes. The problem must not be prepared yet.
 */
void export_groups_rearrange(KattisPackage *package);
