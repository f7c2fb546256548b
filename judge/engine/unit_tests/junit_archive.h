/*
 * A class-data archive of javac's and JUnit's classes, with which a JVM starts in about half the
 * time. It is made once from a sample of the harness's own, so nothing of a submission is in it.
 */
#pragma once

#include "engine/unit_tests/framework.h"

/*
 * For a class path that begins with `jars`. `classes` are the harness's, and `key` is a digest of
 * both and of the toolchain. The result lasts as long as the process. It is NULL if this JVM makes
 * no archive, which costs only time.
 */
GBytes *junit_archive_get(const SuiteBuild *build, const Bundle *classes, char *const *jars,
                          const char *key);
