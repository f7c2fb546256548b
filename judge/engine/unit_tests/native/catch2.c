#include "engine/unit_tests/native/catch2.h"

#include "base/file.h"
#include "engine/unit_tests/native/build.h"
#include "engine/unit_tests/native/c_definitions.h"
#include "engine/unit_tests/native/macro_tests.h"
#include "engine/unit_tests/native_harness.h"
#include "language/project/c_includes.h"

#define FIRST_HEADER NATIVE_HARNESS "first.h"
#define LIBRARY NATIVE_HARNESS "catch2_library.cpp"

#define COPIED_FILES "(^|/)(catch(_amalgamated)?\\.[ch]pp|catch2/(.*/)?catch_\\w+\\.hpp)\\z"
#define INCLUDE \
    "^\\s*#\\s*include\\s*[<\"]((?:.*/)?(?:catch2/.*|catch(?:_amalgamated)?\\.hpp))[>\"]"
#define OPTION "^\\s*#\\s*define\\s+(CATCH_CONFIG_(?!MAIN|RUNNER|FAST_COMPILE)\\w+)[ \\t]*(\\w*)"
#define RUNNER "^\\s*#\\s*define\\s+CATCH_CONFIG_RUNNER"
#define ONLY_MAIN "\\A\\s*#\\s*define\\s+CATCH_CONFIG_MAIN\\s*#\\s*include.*\\s*\\z"

typedef void MatchHandler(NativeLayout *layout, const PatternMatch *match);

static void for_each_match(NativeLayout *layout, const char *regex, MatchHandler *handle)
{
    g_autoptr(Pattern) pattern = pattern_compile(regex, PATTERN_MULTILINE, NULL);
    const Bundle *files = layout->tests;
    for (size_t index = 0; index < files->len; index++) {
        g_autofree char *text = native_layout_text(bundle_file(files, index));
        for (PatternMatch *match = pattern_find(pattern, text, -1); match;
             pattern_match_next(&match)) {
            handle(layout, match);
        }
    }
}

/* Catch2 is read before the line that sets the option. */
static void add_option(NativeLayout *layout, const PatternMatch *match)
{
    g_autofree char *name = pattern_match_group(match, 1);
    g_autofree char *value = pattern_match_group(match, 2);
    g_ptr_array_add(layout->flags, g_strconcat("-D", name, "=", value, NULL));
}

/* Under whatever name a test includes Catch2, it has been read already. */
static void add_header_name(NativeLayout *layout, const PatternMatch *match)
{
    g_autofree char *header = pattern_match_group(match, 1);
    g_autofree char *path = g_strconcat(NATIVE_LAST_RESORT, header, NULL);
    bool is_version_3 = !pattern_matches("(^|/)catch\\.hpp\\z", 0, header);
    if (!strstr(header, "..") && *header != '/') {
        bundle_put_text(layout->code, path,
                        is_version_3 ? "#include \"" FIRST_HEADER "\"\n"
                                       "#include \"" NATIVE_HARNESS "catch2_names.h\"\n"
                                     : "#include \"" FIRST_HEADER "\"\n");
    }
}

static bool add_first_header(NativeLayout *layout, GError **error)
{
    const BundleFile *copy = native_layout_find(layout->framework, "(^|/)catch\\.hpp\\z");
    if (!copy && !file_is_regular("/usr/include/catch2/catch.hpp") &&
        file_is_regular("/usr/include/catch2/catch_all.hpp")) {
        return error_input(error, "Catch2 3 is installed, but the judge runs version 2; add the "
                                  "catch.hpp of version 2.13 to unit_tests");
    }
    if (!copy) {
        bundle_put_text(layout->framework, FIRST_HEADER, "#include <catch2/catch.hpp>\n");
        return native_layout_use_installed(layout, "catch2/catch.hpp", "catch2", error);
    }
    g_autofree char *text = native_layout_text(copy);
    if (!pattern_matches("define CATCH_VERSION_MAJOR 2", 0, text)) {
        return error_input(error, "%s is not Catch2 2; use the catch.hpp of version 2.13",
                           copy->name);
    }
    g_autofree char *line = g_strdup_printf("#include \"%s\"\n", copy->name);
    bundle_put_text(layout->framework, FIRST_HEADER, line);
    return true;
}

/* A suite's own main needs Catch2's implementation in its source, and so does the harness. */
static void place_harness(NativeLayout *layout)
{
    const BundleFile *runner = native_layout_search(layout->tests, RUNNER);
    if (runner) {
        g_autofree char *text = native_layout_text(runner);
        g_autofree char *joined =
            g_strconcat(text, "\n#include \"" NATIVE_HARNESS "catch2.cpp\"\n", NULL);
        layout->runner = g_strdup(runner->name);
        bundle_put_text(layout->tests, layout->runner, joined);
        return;
    }
    bundle_put_text(layout->framework, LIBRARY,
                    "#define CATCH_CONFIG_RUNNER\n#include \"first.h\"\n#include \"catch2.cpp\"\n");
    native_layout_add(layout->harness_sources, LIBRARY);
}

/* A copy of version 3 would clash with version 2, which runs the tests. */
static void remove_version_3(Bundle *framework)
{
    const BundleFile *file = NULL;
    while ((file = native_layout_find(framework, "(^|/)catch_\\w+\\.[ch]pp\\z"))) {
        g_autofree char *name = g_strdup(file->name);
        bundle_remove(framework, name);
    }
}

static bool prepare_catch2(NativeLayout *layout, GError **error)
{
    if (!add_first_header(layout, error)) {
        return false;
    }
    remove_version_3(layout->framework);
    layout->first_header = FIRST_HEADER;
    for_each_match(layout, INCLUDE, add_header_name);
    for_each_match(layout, OPTION, add_option);
    native_layout_add(layout->flags, "-DCATCH_CONFIG_NO_POSIX_SIGNALS=");
    if (layout->build->problem->suite.runs_disabled) {
        native_layout_add(layout->flags, "-DEXERCISM_RUN_ALL_TESTS");
    }
    const BundleFile *only_main = native_layout_search(layout->tests, ONLY_MAIN);
    if (only_main && !c_includes_is_header(only_main->name)) {
        g_autofree char *name = g_strdup(only_main->name);
        bundle_remove(layout->tests, name);
    }
    place_harness(layout);
    return true;
}

static Program *build_catch2(const SuiteBuild *build, Compilation *compilation, GError **error)
{
    static const NativeFramework CATCH2 = {
        .id = "catch2",
        .sign = INCLUDE,
        .files = COPIED_FILES,
        .reserved = "Catch(?=\\s*(?:::|\\{|;|=))|(?:INTERNAL_)?CATCH_\\w+|handleExpr"
                    "|(?:STATIC_)?(?:REQUIRE|CHECK)(?:_FALSE|_THAT|_NOTHROW|_THROWS\\w*)?"
                    "|(?:FAIL|FAIL_CHECK|SUCCEED|SECTION|GIVEN|WHEN|THEN|GENERATE|SCENARIO"
                    "|(?:TEMPLATE_)?TEST_CASE\\w*)(?=\\s*\\()",
        .prepare = prepare_catch2,
    };
    return native_build(&CATCH2, build, compilation, error);
}

static const FrameworkPart PARTS[] = {
    {"Catch2", "/usr/include/catch2/catch.hpp", "catch2"},
    {0},
};

const Framework CATCH2_FRAMEWORK = {
    .id = "catch2",
    .name = "Catch2",
    .sign = INCLUDE,
    .syntax = SYNTAX_C,
    .start_seconds = 0.2,
    .parts = PARTS,
    .copied_files = COPIED_FILES,
    .build = build_catch2,
    .remove_tests = macro_tests_remove,
    .list_definitions = c_definitions_list,
};
