/*
 * The one key under which a verdict is remembered. It changes with the problem's snapshot, the
 * submission, the way in which it is judged, the toolchains, and the judge's own rules.
 */
#pragma once

#include "engine/job.h"

/*
 * A digest of the installed languages and their libraries, and of the judge's rules. It is the
 * same on machines that were installed alike. Making it takes some milliseconds, so keep it.
 */
char *verdict_key_toolchains(const Engine *engine);

/* `options.files` are the submission. `entry` is the file that runs first, or NULL. */
char *verdict_key(const char *toolchains, const Problem *problem, JobOptions options,
                  const char *entry);
