/*
 * Checking a package: its structure (structure.h), its data (validator_checks.h), and each of its
 * submissions against expectation (examples.h). The result is a Verification, which verify_table.h,
 * verify_json.h and verify_junit.h report. parallel_verify.h does this for many packages at once.
 */
#pragma once

#include "authoring/verify/verification.h"
#include "problem/formats/find.h"

/*
 * The three steps, in order. Whatever goes wrong becomes one of the findings. If verify_generate
 * returns false, the verification is complete. It is the only step that writes tests.
 */
Verification *verify_load(Engine *engine, const ProblemLocation *location);
bool verify_generate(Engine *engine, Verification *verification, const VerifyOptions *options);
void verify_check(Engine *engine, Verification *verification, const VerifyOptions *options);

/* The result for something that could not even be found or unpacked. */
Verification *verify_unreadable(const char *shown_folder, const GError *error);
