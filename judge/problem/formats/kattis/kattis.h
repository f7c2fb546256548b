/* The Kattis package format, which DOMjudge also uses, in its legacy and 2025-09 versions. */
#pragma once

#include "problem/formats/loading.h"

/* Whether the problem.yaml in `folder` names 2025-09, or a draft of it. */
bool kattis_is_2025(const char *folder);

bool kattis_load(Loading *loading, GError **error);
