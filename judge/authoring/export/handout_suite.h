/* The unit tests in a handout: the samples among them, with the others taken out of their files. */
#pragma once

#include "base/archive/archive_writer.h"
#include "engine/engine.h"
#include "problem/problem.h"

/* Empty if the problem has no such tests. It must be prepared. Fails as shown_files_make does. */
Bundle *handout_suite_files(const Problem *problem, GError **error);

/* What the handout's README says of them. `files` are from handout_suite_files. */
char *handout_suite_guide(const Problem *problem, const Bundle *files);

/* Fails unless the finished `handout`, which has no solver, has just those tests when it is used.
 */
bool handout_suite_check(Engine *engine, const Problem *problem, const ArchiveWriter *handout,
                         GError **error);
