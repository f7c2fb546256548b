/* A problem with no package around it: a folder of tests, perhaps with a judge.yaml. */
#pragma once

#include "problem/formats/loading.h"

bool plain_folder_load(Loading *loading, GError **error);
