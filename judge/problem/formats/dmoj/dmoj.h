/* A problem of DMOJ's judge: init.yml, and the files or the zip that it names. */
#pragma once

#include "problem/formats/loading.h"

bool dmoj_recognises(const char *folder);

/* Fails with JUDGE_ERROR_INPUT. */
bool dmoj_load(Loading *loading, GError **error);
