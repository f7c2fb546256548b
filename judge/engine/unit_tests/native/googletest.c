#include "engine/unit_tests/native/googletest.h"

#include "engine/unit_tests/native/build.h"
#include "engine/unit_tests/native/c_definitions.h"
#include "engine/unit_tests/native/macro_tests.h"
#include "engine/unit_tests/native_harness.h"

#define COPIED_FILES                                                 \
    "(^|/)(g(test|mock)/internal/|g(test|mock)([-_][-\\w]+)?\\.h\\z" \
    "|g(test|mock)(-all|_main)\\.cc\\z|google(test|mock)/(include|src|test|samples)/)"
#define INCLUDE "^\\s*#\\s*include\\s*[<\"](.*/)?(gtest/gtest|gmock/gmock)\\.h[>\"]"
#define FIRST_HEADER NATIVE_HARNESS "first.h"
#define GMOCK_INCLUDE "^\\s*#\\s*include\\s*[<\"](.*/)?gmock/gmock"

/* Searches the folder that holds the file's own, and the one above, as GoogleTest's build does. */
static void add_search_folders(NativeLayout *layout, const BundleFile *file)
{
    g_autofree char *own = g_path_get_dirname(file->name);
    g_autofree char *outer = g_path_get_dirname(own);
    g_ptr_array_add(layout->flags, g_strconcat("-isystem./", outer, NULL));
}

/* `library` is "gtest" or "gmock". A teacher's copy is used if it has the source that joins all. */
static bool use_library(NativeLayout *layout, const char *library, GError **error)
{
    g_autofree char *header = g_strdup_printf("%s/%s.h", library, library);
    g_autofree char *header_regex = g_strdup_printf("(^|/)\\Q%s\\E\\z", header);
    g_autofree char *source_regex = g_strdup_printf("(^|/)%s-all\\.cc\\z", library);
    const BundleFile *copied_header = native_layout_find(layout->framework, header_regex);
    const BundleFile *source = native_layout_find(layout->framework, source_regex);
    if (copied_header && source) {
        add_search_folders(layout, copied_header);
        add_search_folders(layout, source);
        g_ptr_array_add(layout->harness_sources, g_strdup(source->name));
        return true;
    }
    if (copied_header) {
        return error_input(error,
                           "%s comes without %s-all.cc; add that to unit_tests, or leave the copy "
                           "out to use the one that is installed",
                           copied_header->name, library);
    }
    g_autofree char *package = g_strdup_printf("lib%s-dev", library);
    g_ptr_array_add(layout->link_flags, g_strconcat("-l", library, NULL));
    return native_layout_use_installed(layout, header, package, error);
}

static bool prepare_googletest(NativeLayout *layout, GError **error)
{
    bool has_gmock = native_layout_search(layout->build->problem->suite.files, GMOCK_INCLUDE);
    if ((has_gmock && !use_library(layout, "gmock", error)) ||
        !use_library(layout, "gtest", error)) {
        return false;
    }
    if (has_gmock) {
        native_layout_add(layout->flags, "-DJUDGE_HARNESS_HAS_GMOCK");
    }
    bundle_put_text(layout->framework, FIRST_HEADER,
                    has_gmock ? "#include <gmock/gmock.h>\n" : "#include <gtest/gtest.h>\n");
    layout->first_header = FIRST_HEADER;
    native_layout_add(layout->harness_sources, NATIVE_HARNESS "googletest.cpp");
    native_layout_add(layout->link_flags, "-pthread -Wl,--wrap=_ZN7testing8UnitTest3RunEv");
    return true;
}

static Program *build_googletest(const SuiteBuild *build, Compilation *compilation, GError **error)
{
    static const NativeFramework GOOGLETEST = {
        .id = "googletest",
        .sign = INCLUDE,
        .files = COPIED_FILES,
        .reserved =
            "testing(?=\\s*(?:::|\\{))|G(?:TEST|MOCK)_\\w+|RUN_ALL_TESTS|ADD_FAILURE\\w*"
            "|(?:TYPED_)?TEST(?:_F|_P)?(?=\\s*\\()|(?:FAIL|SUCCEED)(?=\\s*\\()"
            "|(?:EXPECT|ASSERT)_(?:[A-Z]+_)?(?:TRUE|FALSE|EQ|NE|LT|LE|GT|GE|STR\\w+|NEAR|THAT"
            "|THROW|DEATH\\w*|EXIT|CALL|PRED\\w+)",
        .prepare = prepare_googletest,
    };
    return native_build(&GOOGLETEST, build, compilation, error);
}

static const FrameworkPart PARTS[] = {
    {"GoogleTest", "/usr/include/gtest/gtest.h", "libgtest-dev"},
    {"GoogleMock", "/usr/include/gmock/gmock.h", "libgmock-dev"},
    {0},
};

const Framework GOOGLETEST_FRAMEWORK = {
    .id = "googletest",
    .name = "GoogleTest",
    .sign = INCLUDE,
    .syntax = SYNTAX_C,
    .start_seconds = 0.2,
    .parts = PARTS,
    .copied_files = COPIED_FILES,
    .build = build_googletest,
    .remove_tests = macro_tests_remove,
    .list_definitions = c_definitions_list,
};
