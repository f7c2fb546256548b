/* judge.yaml: the judge's own settings, beside a package of any format or in a plain folder. */
#pragma once

#include "problem/formats/loading.h"

/* Fails with JUDGE_ERROR_INPUT. */
bool judge_yaml_load(Loading *loading, GError **error);
