/*
 * The one key under which a verdict is remembered. It changes with the problem's snapshot, the
 * submission, the way in which it is judged, the judge's own rules, and the toolchains that take
 * part: the submission's and the validators'. Other languages leave it alone.
 */
#pragma once

#include "engine/job.h"

/* It looks at each toolchain once, so it is for one run. Threads may share it. */
typedef struct VerdictKeyMaker VerdictKeyMaker;

VerdictKeyMaker *verdict_key_maker_new(const Engine *engine);
void verdict_key_maker_free(VerdictKeyMaker *maker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VerdictKeyMaker, verdict_key_maker_free)

/* `options.files` are the submission. `entry` is the file that runs first, or NULL. */
char *verdict_key_make(VerdictKeyMaker *maker, const Problem *problem, JobOptions options,
                       const char *entry);

/*
 * Adds a language's settings, tools and libraries: those of this machine, or of the cluster's
 * workers. `language` may be NULL.
 */
void verdict_key_add_toolchain(VerdictKeyMaker *maker, const Language *language, GChecksum *digest);

/*
 * False once a toolchain in its keys has changed, as when a worker with another compiler joins.
 * A verdict that is given from then on must not be remembered.
 */
bool verdict_key_maker_is_current(VerdictKeyMaker *maker);
