#include "engine/unit_tests/junit.h"

#include "base/digest.h"
#include "base/words.h"
#include "engine/unit_tests/junit_compile.h"
#include "engine/unit_tests/junit_source.h"
#include "language/fork/java_fork.h"

/*
 * These follow an option that stands where the main class would, so the language's own command will
 * do. Maven and Gradle enable assertions too. Channel.java needs to get at a descriptor's number.
 * Most of JUnit's own code runs too briefly to repay compiling, so the JVM waits longer with that.
 */
static char *const ARGUMENTS[] = {"-ea", "--add-opens=java.base/java.io=ALL-UNNAMED",
                                  "-XX:CompileThresholdScaling=10", "judgeharness.Main", NULL};

/* As Maven and Gradle do, for a file in src/main/resources or src/test/resources. */
static const char *name_on_class_path(const char *name)
{
    const char *folder = strstr(name, "resources/");
    if (folder && (folder == name || folder[-1] == '/')) {
        return folder + strlen("resources/");
    }
    return name;
}

/* A test may open such a file by its path, or ask the class loader for it. */
static void add_data_files(Program *program, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        const char *resource = name_on_class_path(file->name);
        if (tokens_syntax_of(file->name) == SYNTAX_JAVA || libraries_is_jar(file->name) ||
            g_str_has_suffix(file->name, ".class") || resource[0] == '.') {
            continue;
        }
        bundle_put(program->data_files, file->name, file->content);
        bundle_put(program->files, resource, file->content);
    }
}

static char *make_id(const SuiteBuild *build, const Program *program, const JunitHarness *harness)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, harness->id);
    digest_add_list(digest, ARGUMENTS);
    bundle_add_to_digest(program->files, digest);
    bundle_add_to_digest(program->data_files, digest);
    bundle_add_to_digest(build->test_files, digest);
    return g_strdup(g_checksum_get_string(digest));
}

static bool may_see_warm_up(const SuiteBuild *build)
{
    return java_fork_may_see_warm_up(build->own_files) ||
           java_fork_may_see_warm_up(build->given_files) ||
           java_fork_may_see_warm_up(build->test_files);
}

static Program *assemble(const SuiteBuild *build, const JunitHarness *harness,
                         const Bundle *classes)
{
    Program *program = g_new0(Program, 1);
    program->language = build->request.language;
    program->source = g_new0(Source, 1);
    program->source->files = g_ptr_array_ref((Bundle *)build->own_files);
    program->files = bundle_new();
    program->data_files = bundle_new();
    add_data_files(program, build->own_files);
    add_data_files(program, build->given_files);
    add_data_files(program, build->test_files);
    bundle_put_all(program->files, classes);
    program->id = make_id(build, program, harness);
    bundle_put_all(program->files, harness->files);
    program->entry = g_strdup(harness->sharing_option);
    program->search_paths.jars = words_concat(harness->class_path, NULL);
    if (!may_see_warm_up(build)) {
        program->fork_plan = junit_harness_fork_plan(build, harness);
    }
    if (program->fork_plan) {
        program->fork_plan->program_id = g_strdup(program->id);
    }
    return program;
}

static Program *build_junit(const SuiteBuild *build, Compilation *compilation, GError **error)
{
    gint64 start_us = g_get_monotonic_time();
    g_auto(JunitHarness) harness = {0};
    g_autoptr(Bundle) classes = NULL;
    if (junit_harness_get(build, &harness, error)) {
        classes = junit_compile(build, &harness, compilation, error);
    }
    compilation->toolchain = g_strdup(harness.toolchain);
    compilation->wall_ms = (g_get_monotonic_time() - start_us) / 1000.0;
    return classes ? assemble(build, &harness, classes) : NULL;
}

static const FrameworkPart PARTS[] = {
    {"JUnit 4", "/usr/share/java/junit4.jar", "junit4"},
    {"JUnit 5", "/usr/share/java/junit-jupiter-engine.jar", "junit5"},
    {"AssertJ", "/usr/share/java/assertj-core.jar", "libassertj-core-java"},
    {"Byte Buddy", "/usr/share/java/byte-buddy.jar", "libbyte-buddy-java"},
    {0},
};

const Framework JUNIT_FRAMEWORK = {
    .id = "junit",
    .name = "JUnit",
    .sign = "(^|;)\\s*import\\s+(static\\s+)?(org\\.)?junit\\.|@org\\.junit\\."
            "|\\bextends\\s+junit\\.framework\\.",
    .syntax = SYNTAX_JAVA,
    .start_seconds = 3,
    .parts = PARTS,
    .arguments = ARGUMENTS,
    .build = build_junit,
    .remove_tests = junit_source_remove_tests,
    .list_definitions = junit_source_list_definitions,
};
