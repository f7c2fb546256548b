#include "engine/unit_tests/junit_harness.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/words.h"
#include "box/limits.h"
#include "engine/unit_tests/junit_archive.h"

#define FOLDER "judge/engine/unit_tests/harnesses/java/"
#define JARS "/usr/share/java/"
#define FORK_POINT_FILE JUNIT_HARNESS_FOLDER "/judgeharness/fork-point"

/* More than the solver and one submission need, which would not repay a fork server. */
enum { FRESH_RUNS = 5 };

FILE_EMBED(JAVA_CAUSES, FOLDER "Causes.java");
FILE_EMBED(JAVA_CHANNEL, FOLDER "Channel.java");
FILE_EMBED(JAVA_FAILURE, FOLDER "Failure.java");
FILE_EMBED(JAVA_FIELDS, FOLDER "Fields.java");
FILE_EMBED(JAVA_FORK_POINT, FOLDER "ForkPoint.java");
FILE_EMBED(JAVA_JAVAC, FOLDER "Javac.java");
FILE_EMBED(JAVA_JUNIT4_TESTS, FOLDER "Junit4Tests.java");
FILE_EMBED(JAVA_JUPITER_TESTS, FOLDER "JupiterTests.java");
FILE_EMBED(JAVA_MAIN, FOLDER "Main.java");
FILE_EMBED(JAVA_MISSING, FOLDER "Missing.java");
FILE_EMBED(JAVA_PREPARATION, FOLDER "Preparation.java");
FILE_EMBED(JAVA_PRINTED, FOLDER "Printed.java");
FILE_EMBED(JAVA_REPAIRS, FOLDER "Repairs.java");
FILE_EMBED(JAVA_REPORTER, FOLDER "Reporter.java");
FILE_EMBED(JAVA_SOURCE_FILE, FOLDER "SourceFile.java");
FILE_EMBED(JAVA_SUITE_COMPILER, FOLDER "SuiteCompiler.java");
FILE_EMBED(JAVA_SUITE_INDEX, FOLDER "SuiteIndex.java");
FILE_EMBED(JAVA_WARM_UP, FOLDER "WarmUp.java");

static const char *const SOURCES[][2] = {
    {"Causes.java", JAVA_CAUSES},
    {"Channel.java", JAVA_CHANNEL},
    {"Failure.java", JAVA_FAILURE},
    {"Fields.java", JAVA_FIELDS},
    {"ForkPoint.java", JAVA_FORK_POINT},
    {"Javac.java", JAVA_JAVAC},
    {"Junit4Tests.java", JAVA_JUNIT4_TESTS},
    {"JupiterTests.java", JAVA_JUPITER_TESTS},
    {"Main.java", JAVA_MAIN},
    {"Missing.java", JAVA_MISSING},
    {"Preparation.java", JAVA_PREPARATION},
    {"Printed.java", JAVA_PRINTED},
    {"Repairs.java", JAVA_REPAIRS},
    {"Reporter.java", JAVA_REPORTER},
    {"SourceFile.java", JAVA_SOURCE_FILE},
    {"SuiteCompiler.java", JAVA_SUITE_COMPILER},
    {"SuiteIndex.java", JAVA_SUITE_INDEX},
    {"WarmUp.java", JAVA_WARM_UP},
};

typedef struct {
    const char *path;
    const char *package; /* Debian's */
    const char *sign;    /* a suite without this in it starts sooner without the jar; or NULL */
    const char *rival;   /* a teacher's jar with this in its name is used instead; or NULL */
    bool is_for_harness;
} SystemJar;

/* Their manifests name other jars in turn, but only those that are named here get archived. */
static const SystemJar SYSTEM_JARS[] = {
    {JARS "junit4.jar", "junit4", .is_for_harness = true},
    {JARS "junit-jupiter-engine.jar", "junit5", "org.junit.jupiter", .is_for_harness = true},
    {JARS "junit-platform-launcher.jar", "junit5", "org.junit.jupiter", .is_for_harness = true},
    {JARS "junit-platform-engine.jar", "junit5", .sign = "org.junit.jupiter"},
    {JARS "junit-platform-commons.jar", "junit5", .sign = "org.junit.jupiter"},
    {JARS "junit-jupiter-api.jar", "junit5", .sign = "org.junit.jupiter"},
    {JARS "opentest4j.jar", "junit5", .sign = "org.junit.jupiter"},
    {JARS "junit-jupiter-params.jar", "junit5", .sign = "org.junit.jupiter.params"},
    {JARS "junit-platform-suite-api.jar", "junit5", .sign = "org.junit.platform.suite"},
    {JARS "assertj-core.jar", "libassertj-core-java", "org.assertj", .rival = "assertj-core"},
    {JARS "byte-buddy.jar", "libbyte-buddy-java", "org.assertj", .rival = "byte-buddy"},
};

void junit_harness_clear(JunitHarness *harness)
{
    g_clear_pointer(&harness->id, g_free);
    g_clear_pointer(&harness->files, g_ptr_array_unref);
    g_clear_pointer(&harness->class_path, g_strfreev);
    g_clear_pointer(&harness->toolchain, g_free);
}

static bool sources_mention(const Bundle *files, const char *sign)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        size_t size = 0;
        const char *text = g_bytes_get_data(file->content, &size) ?: "";
        if (tokens_syntax_of(file->name) == SYNTAX_JAVA && memmem(text, size, sign, strlen(sign))) {
            return true;
        }
    }
    return false;
}

static bool has_name_with(const Bundle *files, const char *part)
{
    for (size_t index = 0; index < files->len; index++) {
        if (strstr(bundle_file(files, index)->name, part)) {
            return true;
        }
    }
    return false;
}

static bool is_used(const SuiteBuild *build, const Bundle *teachers_jars, const SystemJar *jar)
{
    if (jar->rival && has_name_with(teachers_jars, jar->rival)) {
        return false;
    }
    return !jar->sign || sources_mention(build->problem->suite.files, jar->sign) ||
           sources_mention(build->given_files, jar->sign);
}

static bool check_installed(const SuiteBuild *build, const Bundle *teachers_jars, GError **error)
{
    for (size_t index = 0; index < G_N_ELEMENTS(SYSTEM_JARS); index++) {
        const SystemJar *jar = &SYSTEM_JARS[index];
        bool is_needed = jar->is_for_harness || is_used(build, teachers_jars, jar);
        if (is_needed && !file_is_regular(jar->path)) {
            return error_input(error, "%s is not installed; install it with: sudo apt install %s",
                               jar->path, jar->package);
        }
    }
    return true;
}

static void add_jars_among(Bundle *jars, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (libraries_is_jar(file->name)) {
            g_autofree char *name = g_strconcat(LIBRARIES_FOLDER "/", file->name, NULL);
            bundle_put(jars, name, file->content);
        }
    }
}

/* The lock keeps the workers of a batch from all compiling it at once. */
static Program *compile_harness(const SuiteBuild *build, JunitHarness *harness, GError **error)
{
    static GMutex lock;
    g_autoptr(Bundle) sources = bundle_new();
    for (size_t index = 0; index < G_N_ELEMENTS(SOURCES); index++) {
        bundle_put_text(sources, SOURCES[index][0], SOURCES[index][1]);
    }
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (size_t index = 0; index < G_N_ELEMENTS(SYSTEM_JARS); index++) {
        if (SYSTEM_JARS[index].is_for_harness) {
            g_strv_builder_add(paths, SYSTEM_JARS[index].path);
        }
    }
    g_auto(GStrv) jars = g_strv_builder_end(paths);
    CompileRequest request = {
        .language = build->request.language,
        .files = sources,
        .system_jars = jars,
        .entry = "Main.java",
        .flags = (char *[]){"-XDstringConcat=inline", NULL}, /* which starts sooner */
        .limits = limits_for_tool(COMPILE_SECONDS, COMPILE_MEMORY_MIB, COMPILE_LOG_MIB),
    };
    g_auto(Compilation) compilation = {0};
    g_autoptr(GError) cause = NULL;
    g_mutex_lock(&lock);
    Program *program = compile_program(build->box, &request, &compilation, &cause);
    g_mutex_unlock(&lock);
    harness->toolchain = g_steal_pointer(&compilation.toolchain);
    if (cause && cause->code == JUDGE_ERROR_SOURCE) {
        error_system(error, "the harness for JUnit: %s\n%s", cause->message, compilation.log ?: "");
    } else if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return program;
}

static GStrv list_system_jars(const SuiteBuild *build, const Bundle *teachers_jars)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (size_t index = 0; index < G_N_ELEMENTS(SYSTEM_JARS); index++) {
        if (is_used(build, teachers_jars, &SYSTEM_JARS[index])) {
            g_strv_builder_add(paths, SYSTEM_JARS[index].path);
        }
    }
    return g_strv_builder_end(paths);
}

/* The harness is written for the system's JUnit, so that comes before a teacher's copy. */
static GStrv list_class_path(char *const *system_jars, const Bundle *teachers_jars)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    words_add(paths, system_jars);
    g_strv_builder_add(paths, "{program}/" JUNIT_HARNESS_FOLDER);
    g_auto(SearchPaths) teachers = {0};
    search_paths_add_jars(&teachers, teachers_jars, "{program}");
    words_add(paths, teachers.jars);
    return g_strv_builder_end(paths);
}

static void add_archive(const SuiteBuild *build, const Program *compiled, char *const *system_jars,
                        JunitHarness *harness)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, JUNIT_ARCHIVE_FILE);
    digest_add_text(digest, compiled->id);
    for (char *const *path = system_jars; *path; path++) {
        digest_add_text(digest, *path);
        digest_add_stamp_of(digest, *path);
    }
    GBytes *archive =
        junit_archive_get(build, compiled->files, system_jars, g_checksum_get_string(digest));
    if (archive) {
        bundle_put(harness->files, JUNIT_ARCHIVE_FILE, archive);
    }
    harness->sharing_option =
        archive ? "-XX:SharedArchiveFile={program}/" JUNIT_ARCHIVE_FILE : "-Xshare:auto";
}

static char *make_id(const SuiteBuild *build, const Program *compiled, const Bundle *other_jars,
                     const JunitHarness *harness)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, harness->sharing_option);
    digest_add_text(digest, compiled->id);
    digest_add_text(digest, build->request.libraries.digest);
    bundle_add_to_digest(other_jars, digest);
    for (char *const *path = harness->class_path; *path; path++) {
        digest_add_text(digest, *path);
        if (g_path_is_absolute(*path)) {
            digest_add_stamp_of(digest, *path);
        }
    }
    return g_strdup(g_checksum_get_string(digest));
}

bool junit_harness_get(const SuiteBuild *build, JunitHarness *harness, GError **error)
{
    g_autoptr(Bundle) other_jars = bundle_new();
    add_jars_among(other_jars, build->given_files);
    add_jars_among(other_jars, build->problem->suite.files);
    harness->files = libraries_place(&build->request.libraries, build->request.language);
    bundle_put_all(harness->files, other_jars);
    harness->has_teachers_jars = harness->files->len > 0;
    if (!check_installed(build, harness->files, error)) {
        return false;
    }
    g_autoptr(Program) compiled = compile_harness(build, harness, error);
    if (!compiled) {
        return false;
    }
    g_auto(GStrv) system_jars = list_system_jars(build, harness->files);
    harness->class_path = list_class_path(system_jars, harness->files);
    add_archive(build, compiled, system_jars, harness);
    harness->id = make_id(build, compiled, other_jars, harness);
    for (size_t index = 0; index < compiled->files->len; index++) {
        const BundleFile *file = bundle_file(compiled->files, index);
        if (g_str_has_suffix(file->name, ".class")) {
            g_autofree char *name = g_strconcat(JUNIT_HARNESS_FOLDER "/", file->name, NULL);
            bundle_put(harness->files, name, file->content);
        }
    }
    return true;
}

ForkPlan *junit_harness_fork_plan(const SuiteBuild *build, const JunitHarness *harness)
{
    /* The warm-up would run the providers that a jar has for JUnit or for javac. */
    if (!build->request.language->forks || harness->has_teachers_jars) {
        return NULL;
    }
    ForkPlan *plan = fork_plan_new("{program}/" FORK_POINT_FILE, harness->id);
    fork_plan_add_files(plan, harness->files, harness->id);
    fork_plan_add_file(plan, FORK_POINT_FILE, NULL);
    plan->fresh_runs = FRESH_RUNS;
    return plan;
}
