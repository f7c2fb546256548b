/*
 * The one list of what decides a verdict, as JSON in which files appear by the names of their
 * blobs. It has no path and not the problem's name, so a problem that is moved keeps its hash. Nor
 * has it the solver or the solutions, so a cluster's worker never gets those.
 *
 * Each member of the problem's structures must be in a table here or in manifest_tests.c, or else
 * be listed in tests/e2e/project/test_codecs.py with the reason why it decides no verdict.
 */
#pragma once

#include "base/struct_codec.h"
#include "problem/problem.h"

/* The tests' files must have been read. Adds each blob that the manifest names to `blobs`. */
GBytes *manifest_encode(const Problem *problem, BlobSet *blobs);

/* A problem without a name, whose programs are yet to be built. Fails with JUDGE_ERROR_SYSTEM. */
Problem *manifest_decode(GBytes *manifest, const BlobSource *source, GError **error);

/* A digest of the part that decides how a program is built, and so what the solver answers. */
char *manifest_digest_build(const Problem *problem);
