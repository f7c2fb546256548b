/* What the commands that judge submissions share: their flags, and getting the problem ready. */
#pragma once

#include "classroom/assignment.h"
#include "cli/cli.h"
#include "engine/job.h"

extern const Range BUDGET_RANGE;

typedef struct {
    char *language;
    char *time_limit;
    char *memory_limit;
    char *mode;
} JudgingFlags;

void judging_flags_clear(JudgingFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JudgingFlags, judging_flags_clear)

/* The entries of those flags, and then `own`. The caller frees the result. */
GOptionEntry *judging_entries(JudgingFlags *flags, const GOptionEntry *own);

/* Sets the problem's limits, and the language and the mode in `options`. */
bool judging_apply(const JudgingFlags *flags, const Languages *languages, Problem *problem,
                   JobOptions *options, GError **error);

/* Generates, builds and derives what is missing, with progress and warnings on standard error. */
bool judging_prepare(Engine *engine, Problem *problem, bool needs_hash, GError **error);
bool judging_prepare_assignment(Engine *engine, const Assignment *assignment, GError **error);
