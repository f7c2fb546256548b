/*
 * A task of TPS, the IOI's task preparation system: as it is written, with gen/data, or as TPS
 * exports it for CMS, with subtasks/.
 */
#pragma once

#include "problem/formats/loading.h"

bool tps_recognises(const char *folder);

/* Fails with JUDGE_ERROR_INPUT. */
bool tps_load(Loading *loading, GError **error);
