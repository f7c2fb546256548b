/* The unit-test frameworks, and which of them a suite is written for. */
#pragma once

#include "engine/unit_tests/framework.h"

/* NULL if there is none of that id. */
const Framework *frameworks_find(const char *id);

/*
 * Also sets `source` to a file that is written for it. Fails with JUDGE_ERROR_INPUT if there is no
 * such framework, or if the files are written for several that do not run each other's tests.
 */
const Framework *frameworks_detect(const UnitSuite *suite, const BundleFile **source,
                                   GError **error);

/* Whether the file is a test that is written for `framework`. */
bool frameworks_is_written_for(const Framework *framework, const BundleFile *file);

/* Whether the file is part of a copy of the framework itself. */
bool frameworks_is_copy(const Framework *framework, const char *name);

/* Whether it is in the framework's language, and no such copy. */
bool frameworks_is_teachers_source(const Framework *framework, const char *name);

/* Of FrameworkPart, borrowed: those of the framework `id`, or with NULL of all, each once. */
GPtrArray *frameworks_list_parts(const char *id);
