/* A DMOJ problem's interactor and signature grader, and reading any program that it bridges. */
#pragma once

#include "problem/formats/dmoj/dmoj_package.h"

/* Each fails with JUDGE_ERROR_INPUT. */
bool dmoj_programs_load(const DmojPackage *dmoj, GError **error);

/* `settings` has the program's `files`, and its `type`. */
Tool *dmoj_programs_read_bridged(const DmojPackage *dmoj, const Node *settings, GError **error);
