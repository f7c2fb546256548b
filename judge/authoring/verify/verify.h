/*
 * Checking a package: its structure (structure.h), its data (validation.h), and each of its
 * submissions against expectation (examples.h). The result is a Verification, which the verify_*
 * files report. lineup.h does this for many packages at once.
 */
#pragma once

#include "authoring/verify/findings.h"
#include "authoring/verify/memory.h"
#include "authoring/verify/mutation.h"
#include "engine/generate/generate.h"
#include "engine/job.h"
#include "problem/formats/find.h"

typedef struct {
    const Example *example;
    Verdict *verdict;
    char *mismatch; /* NULL if it is as expected */
} Checked;

/* The example that comes nearest to the time limit from one side. */
typedef struct {
    const Example *example; /* NULL if there is none */
    double cpu_ms;
    bool stopped; /* it would have taken longer still */
    bool is_remembered;
} Extreme;

typedef struct {
    char *name;
    char *shown_folder;
    Problem *problem; /* NULL if it could not be loaded */
    Findings findings;
    GArray *checked; /* of Checked */
    Extreme slowest_accepted;
    Extreme fastest_too_slow;
    bool limit_is_remembered; /* it was derived from timings of which some were */
    Mutation *mutation;       /* NULL unless mutants were tried */
    bool unusable;            /* nothing could be judged on it */
    bool judge_failed;        /* there was a JE */
} Verification;

typedef struct {
    double seconds; /* in place of the package's time limit, unless it is 0 */
    bool pin;       /* store a limit that was derived, if all is as expected */
    bool mutate;
    const Memory *memory;
    GenerateProgress *generating;
    JobProgress *judging;
} VerifyOptions;

/*
 * The three steps, which lineup.h takes. Whatever goes wrong is one of the findings, and the
 * verification is already complete if the second returns false. Only that one writes tests.
 */
Verification *verify_load(Engine *engine, const Place *place);
bool verify_generate(Engine *engine, Verification *verification, const VerifyOptions *options);
void verify_check(Engine *engine, Verification *verification, const VerifyOptions *options);

/* The result for something that could not even be unpacked. */
Verification *verify_unreadable(const char *shown_folder, const GError *error);

void verification_free(Verification *verification);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verification, verification_free)

size_t verification_remembered(const Verification *verification);
size_t verification_mismatches(const Verification *verification);
bool verification_passes(const Verification *verification, bool strict);
