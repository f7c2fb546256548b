/* The classes of harnesses/java/, and the jars that a suite needs. */
#pragma once

#include "engine/unit_tests/framework.h"

/* Where those classes are in the program area. No file of a submission begins with a dot. */
#define JUNIT_HARNESS_FOLDER ".harness"
#define JUNIT_ARCHIVE_FILE JUNIT_HARNESS_FOLDER "/classes.jsa"

typedef struct {
    char *id;      /* a digest of all the rest, and of the toolchain */
    Bundle *files; /* for the program area: the classes, and the teacher's jars */
    GStrv class_path;
    const char *sharing_option; /* for a JVM with that class path: see junit_archive.h */
    char *toolchain;
    bool has_teachers_jars;
} JunitHarness;

void junit_harness_clear(JunitHarness *harness);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JunitHarness, junit_harness_clear)

/* It is compiled once, and then cached. Fails with JUDGE_ERROR_INPUT if a jar is not installed. */
bool junit_harness_get(const SuiteBuild *build, JunitHarness *harness, GError **error);

/* For SuiteCompiler or Main, which warm themselves up: see ForkPoint.java. May return NULL. */
ForkPlan *junit_harness_fork_plan(const SuiteBuild *build, const JunitHarness *harness);
