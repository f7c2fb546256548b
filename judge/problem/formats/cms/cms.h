/* A task of CMS, in the layout that its "Italian" importer reads: task.yaml, input/ and output/. */
#pragma once

#include "problem/formats/loading.h"

bool cms_recognises(const char *folder);

/* Fails with JUDGE_ERROR_INPUT. */
bool cms_load(Loading *loading, GError **error);
