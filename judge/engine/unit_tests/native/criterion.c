#include "engine/unit_tests/native/criterion.h"

#include "engine/unit_tests/native/build.h"
#include "engine/unit_tests/native/c_definitions.h"
#include "engine/unit_tests/native/macro_tests.h"
#include "engine/unit_tests/native_harness.h"

#define COPIED_FILES                                                                   \
    "(^|/)criterion/(internal/|new/|(?:criterion|types|assert|stats|hooks|event|abort" \
    "|options|logging|alloc|output|redirect|theories|parameterized)\\.h\\z)"
#define INCLUDE "^\\s*#\\s*include\\s*[<\"]criterion/"

static bool prepare_criterion(NativeLayout *layout, GError **error)
{
    const BundleFile *hook = native_layout_search(layout->tests, "^\\s*ReportHook\\s*\\(");
    if (hook) {
        return error_input(error,
                           "%s has a ReportHook, which the judge would never call; remove it, or "
                           "use .init and .fini",
                           hook->name);
    }
    if (layout->build->problem->limits.processes < 2) {
        return error_input(error, "Criterion runs each test in a process of its own, so "
                                  "processes must be at least 2");
    }
    native_layout_add(layout->harness_sources, NATIVE_HARNESS "criterion.c");
    native_layout_add(layout->link_flags, "-lcriterion");
    return native_layout_use_installed(layout, "criterion/criterion.h", "libcriterion-dev", error);
}

static Program *build_criterion(const SuiteBuild *build, Compilation *compilation, GError **error)
{
    static const NativeFramework CRITERION = {
        .id = "criterion",
        .sign = INCLUDE,
        .files = COPIED_FILES,
        .reserved = "cr_(?:assert|expect|assume|skip|fail|fatal|theory|asprintf)\\w*|cri_\\w+"
                    "|CR_[A-Z_]+_|CRITERION_\\w+_H_"
                    "|criterion_(?:internal|send|abort|continue|skip|test|current|options|run)\\w*",
        .prepare = prepare_criterion,
    };
    return native_build(&CRITERION, build, compilation, error);
}

static const FrameworkPart PARTS[] = {
    {"Criterion", "/usr/include/criterion/criterion.h", "libcriterion-dev"},
    {0},
};

const Framework CRITERION_FRAMEWORK = {
    .id = "criterion",
    .name = "Criterion",
    .sign = INCLUDE,
    .syntax = SYNTAX_C,
    .start_seconds = 0.2,
    .parts = PARTS,
    .copied_files = COPIED_FILES,
    .build = build_criterion,
    .remove_tests = macro_tests_remove,
    .list_definitions = c_definitions_list,
};
