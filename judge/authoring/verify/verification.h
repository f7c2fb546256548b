/* What `verify` is asked to do with a problem, and what it has found out about it. */
#pragma once

#include "authoring/verify/findings.h"
#include "authoring/verify/mutation_testing.h"
#include "authoring/verify/verify_cache.h"
#include "engine/generate/generate.h"
#include "engine/job.h"

typedef struct {
    double seconds; /* in place of the package's time limit, unless it is 0 */
    bool pin;       /* store a limit that was derived, if all is as expected */
    bool mutate;
    const VerifyCache *cache;
    GenerateProgress *generating;
    JobProgress *judging;
} VerifyOptions;

typedef struct {
    const Example *example;
    Verdict *verdict;
    char *mismatch; /* NULL if it is as expected */
} CheckedExample;

/* The example that comes nearest to the time limit from one side. */
typedef struct {
    const Example *example; /* NULL if there is none */
    double cpu_ms;
    bool stopped; /* it would have taken longer still */
    bool is_remembered;
} ExampleTiming;

typedef struct {
    char *name;
    char *shown_folder;
    Problem *problem; /* NULL if it could not be loaded */
    Findings findings;
    GArray *checked; /* of CheckedExample */
    ExampleTiming slowest_accepted;
    ExampleTiming fastest_too_slow;
    bool limit_is_remembered; /* it was derived from timings, and some came from the cache */
    MutationResult *mutation; /* NULL unless mutants were tried */
    bool unusable;            /* nothing could be judged on it */
    bool judge_failed;        /* there was a JE */
} Verification;

Verification *verification_new(const char *name, const char *shown_folder);
void verification_free(Verification *verification);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verification, verification_free)

/* Records the error that stopped the checks, and whether it is the problem's or the judge's. */
void verification_fail(Verification *verification, const GError *error);

const CheckedExample *verification_example(const Verification *verification, size_t index);

/* How many of the examples have a verdict from the cache, and how many are not as expected. */
size_t verification_remembered(const Verification *verification);
size_t verification_mismatches(const Verification *verification);

/* With `strict`, a warning or a skipped check is a failure too. */
bool verification_passes(const Verification *verification, bool strict);
