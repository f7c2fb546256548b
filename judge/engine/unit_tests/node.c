#include "engine/unit_tests/node.h"

#include "base/file.h"
#include "base/words.h"
#include "engine/unit_tests/interpreted_suite.h"
#include "engine/unit_tests/node_source.h"

#define FOLDER "judge/engine/unit_tests/harnesses/node/"
#define ENTRY HARNESS_FOLDER "main.js"
#define PACKAGE_FILE "package.json"
#define MODULE_SYNTAX "^\\s*(import\\s*[{*\"']|import\\s+\\w|export[\\s{*])"

FILE_EMBED(NODE_MAIN, FOLDER "main.js");
FILE_EMBED(NODE_CHANNEL, FOLDER "judge_channel.js");
FILE_EMBED(NODE_IMPORTS, FOLDER "judge_imports.js");
FILE_EMBED(NODE_RESULTS, FOLDER "judge_results.js");
FILE_EMBED(NODE_TEST, FOLDER "judge_test.js");

static const char *const MODULES[][2] = {
    {ENTRY, NODE_MAIN},
    {HARNESS_FOLDER "judge_channel.js", NODE_CHANNEL},
    {HARNESS_FOLDER "judge_imports.js", NODE_IMPORTS},
    {HARNESS_FOLDER "judge_results.js", NODE_RESULTS},
    {HARNESS_FOLDER "judge_test.js", NODE_TEST},
};

/* Sets `has_any` if one of the files is a NAME.js, whose kind its name does not tell. */
static bool has_es_module(const Bundle *files, bool *has_any)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!g_str_has_suffix(file->name, ".js")) {
            continue;
        }
        *has_any = true;
        g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_JAVASCRIPT);
        g_autofree char *code = tokens_code(tokens);
        if (pattern_matches(MODULE_SYNTAX, PATTERN_MULTILINE, code)) {
            return true;
        }
    }
    return false;
}

/* The teacher's package.json counts, and never the author's. Without one, the sources tell. */
static void add_package_file(const SuiteBuild *build, Bundle *harness)
{
    const BundleFile *own = bundle_find(build->test_files, PACKAGE_FILE)
                                ?: bundle_find(build->given_files, PACKAGE_FILE);
    if (own) {
        bundle_put(harness, PACKAGE_FILE, own->content);
        return;
    }
    bool is_told = false;
    bool are_modules = has_es_module(build->test_files, &is_told);
    if (!is_told) {
        are_modules = has_es_module(build->own_files, &is_told);
    }
    bundle_put_text(harness, PACKAGE_FILE, are_modules ? "{\"type\": \"module\"}" : "{}");
}

static Program *build_node(const SuiteBuild *build, Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) harness = bundle_new();
    for (size_t index = 0; index < G_N_ELEMENTS(MODULES); index++) {
        bundle_put_text(harness, MODULES[index][0], MODULES[index][1]);
    }
    add_package_file(build, harness);
    g_auto(GStrv) flags = words_concat(build->request.flags,
                                       (char *[]){"--test-reporter=./judge_reporter.cjs", NULL});
    SuiteBuild with_reporter = *build;
    with_reporter.request.flags = flags;
    return interpreted_suite_build(&with_reporter, harness, ENTRY, compilation, error);
}

const Framework NODE_FRAMEWORK = {
    .id = "node",
    .name = "Node's test runner",
    .sign = "[\"']node:test[\"']",
    .syntax = SYNTAX_JAVASCRIPT,
    .start_seconds = 1,
    .takes_seed = true,
    .build = build_node,
    .remove_tests = node_source_remove_tests,
    .list_definitions = node_source_list_definitions,
};
