/* The running judge with all that it needs, so that it also runs where the libraries are older. */
#pragma once

#include "base/archive/archive_writer.h"

/*
 * Adds runtime/judge, runtime/judge-box, runtime/loader and runtime/lib/. Fails with
 * JUDGE_ERROR_SYSTEM if the system's dynamic loader did not start this judge.
 */
bool runtime_files_add(ArchiveWriter *archive, GError **error);
