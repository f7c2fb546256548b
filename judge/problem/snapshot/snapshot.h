/*
 * A snapshot holds, by content, all of a problem that decides a verdict: its tests, programs,
 * limits and settings. Its hash is the problem's one identity. Judging reads nothing else, so an
 * edit on disk or a deleted cache changes no run that is under way.
 *
 * The manifest (manifest.h) lists the content, and the hash is the manifest's. A cluster's worker
 * judges from the manifest alone, so whatever judging needs cannot be missing from the hash.
 */
#pragma once

#include "problem/problem.h"

/*
 * Reads the files of the problem's tests, which must have been generated, and sets its snapshot.
 * Fails as blob_from_file does.
 */
bool snapshot_take(Problem *problem, GError **error);

/*
 * Replaces the snapshot after a change to the time limit. It reads nothing. No job may be
 * running.
 */
void snapshot_retake(Problem *problem);

/* Reads the files of a test that is in no snapshot, such as one made to try a validator. */
bool snapshot_read_test(const Problem *problem, Test *test, GError **error);

/* A file as a test's would be read. NULL is the path of an empty one. */
Blob *snapshot_read_file(const Problem *problem, const char *path, GError **error);

/* The same for `content`, in a test that is made up on the spot. NULL if memory has run out. */
Blob *snapshot_clean_bytes(const Problem *problem, GBytes *content);

/* The hash that the problem would have with another time limit. */
char *snapshot_hash_with_limit(const Problem *problem, double seconds);
