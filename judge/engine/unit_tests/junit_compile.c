#include "engine/unit_tests/junit_compile.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/saved_text.h"
#include "base/words.h"
#include "box/describe_end.h"
#include "box/work_area.h"
#include "engine/unit_tests/harness_line.h"

#define CLASSES_FOLDER "classes/"

enum { MAX_COMPILED_BYTES = 128 * 1024 * 1024, STATUS_REJECTED = 1, STATUS_FAILED = 3 };

/* The tests and the author's classes are compiled as one unnamed module. */
static bool is_compiled(const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    return tokens_syntax_of(name) == SYNTAX_JAVA && strcmp(base, "module-info.java") != 0;
}

static void add_sources(Bundle *work, GString *plan, const char *folder, const Bundle *files)
{
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (is_compiled(file->name)) {
            g_autofree char *name = g_strconcat(folder, "/", file->name, NULL);
            g_autoptr(GBytes) clean = saved_text_clean_source(file->content);
            bundle_put(work, name, clean);
            harness_line_add(plan, folder, file->name);
        }
    }
}

static void add_lines(GString *plan, const char *kind, char *const *texts)
{
    for (char *const *text = texts; text && *text; text++) {
        harness_line_add(plan, kind, *text);
    }
}

static Bundle *lay_out_work(const SuiteBuild *build)
{
    const UnitSuite *suite = &build->problem->suite;
    Bundle *work = bundle_new();
    g_autoptr(GString) plan = g_string_new(NULL);
    add_sources(work, plan, "author", build->own_files);
    add_sources(work, plan, "given", build->given_files);
    add_sources(work, plan, "shown", suite->shown_files);
    if (!suite->shown_files || problem_count_unit_tests(build->problem, false) > 0) {
        add_sources(work, plan, "whole", suite->files);
    }
    add_lines(plan, "type", suite->solver_types);
    add_lines(plan, "expected", suite->expected_files);
    if (suite->runs_disabled) {
        harness_line_add(plan, "option", "runs_disabled");
    }
    bundle_put_text(work, "plan", plan->str);
    return work;
}

/* The language's own javac command, with its -J options given to the JVM that stands for it. */
static GStrv make_command(const SuiteBuild *build, const JunitHarness *harness,
                          const Placeholders *values)
{
    const Language *language = build->request.language;
    g_auto(GStrv) javac = command_expand(language->compile, values);
    g_auto(GStrv) java = command_expand((char *[]){language->run[0], NULL}, values);
    g_autofree char *class_path = g_strjoinv(":", harness->class_path);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    words_add(command, java);
    for (char **word = javac + 1; *word; word++) {
        if (g_str_has_prefix(*word, "-J")) {
            g_strv_builder_add(command, *word + strlen("-J"));
        }
    }
    g_strv_builder_add_many(command, harness->sharing_option, "-cp", class_path,
                            "judgeharness.SuiteCompiler", "-cp", class_path, NULL);
    for (char **word = javac + 1; *word; word++) {
        if (!g_str_has_prefix(*word, "-J")) {
            g_strv_builder_add(command, *word);
        }
    }
    return g_strv_builder_end(command);
}

/* Only a rejection's log is sure to have nothing of the suite in it. */
static bool check_end(const BoxResult *result, const Limits *limits, Compilation *compilation,
                      GError **error)
{
    if (box_result_exited(result, 0)) {
        return true;
    }
    if (box_result_exited(result, STATUS_REJECTED)) {
        compilation->log = g_strchomp(g_strdup(result->log));
        return error_source(error, "the compiler rejected it");
    }
    g_autofree char *end = describe_end(&result->report, limits);
    if (box_result_exited(result, STATUS_FAILED)) {
        return error_system(error, "the compiler %s\n%s", end, result->log);
    }
    if (result->report.stop == STOP_NOT_STARTED || result->report.stop == STOP_STARVED) {
        return error_system(error, "the compiler %s", end);
    }
    return error_source(error, "the compiler %s", end);
}

static Bundle *run_compiler(Box *box, const BoxRun *run, Compilation *compilation, GError **error)
{
    g_auto(BoxResult) result = {0};
    g_autoptr(Bundle) made = bundle_new();
    if (!box_run(box, run, &result, error) ||
        !check_end(&result, &run->limits, compilation, error) ||
        !work_area_collect(box, (char *[]){CLASSES_FOLDER "*", NULL}, MAX_COMPILED_BYTES, made,
                           error)) {
        return NULL;
    }
    return g_steal_pointer(&made);
}

static char *make_key(const BoxRun *run)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, run->program_id);
    digest_add_list(digest, run->command);
    digest_add_list(digest, run->environment);
    digest_add_number(digest, run->limits.cpu_us);
    digest_add_number(digest, run->limits.memory_kib);
    bundle_add_to_digest(run->work_files, digest);
    return g_strdup(g_checksum_get_string(digest));
}

static Bundle *compile_versions(const SuiteBuild *build, const JunitHarness *harness,
                                Compilation *compilation, GError **error)
{
    const CompileRequest *request = &build->request;
    Placeholders values = {request->language, &request->limits, .flags = request->flags};
    g_auto(GStrv) command = make_command(build, harness, &values);
    g_auto(GStrv) environment = command_environment(&values);
    g_autoptr(Bundle) work = lay_out_work(build);
    g_autoptr(ForkPlan) fork_plan = junit_harness_fork_plan(build, harness);
    BoxRun run = {
        .program = harness->files,
        .program_id = harness->id,
        .command = command,
        .environment = environment,
        .harmless_calls = request->language->harmless_calls,
        .work_files = work,
        .keep_work = true,
        BOX_RUN_NO_STREAMS,
        .limits = request->limits,
        .fork_plan = fork_plan,
    };
    g_autofree char *key = make_key(&run);
    g_autoptr(GVariant) cached = request->uncached ? NULL : cache_get(key, BUNDLE_VARIANT_TYPE);
    compilation->cached = cached != NULL;
    if (cached) {
        return bundle_from_variant(cached);
    }
    Bundle *made = run_compiler(build->box, &run, compilation, error);
    if (made) {
        cache_put(key, bundle_to_variant(made));
    }
    return made;
}

Bundle *junit_compile(const SuiteBuild *build, const JunitHarness *harness,
                      Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) made = compile_versions(build, harness, compilation, error);
    if (!made) {
        return NULL;
    }
    bool is_shown = build->test_files == build->problem->suite.shown_files;
    const char *folder = is_shown ? CLASSES_FOLDER "shown/" : CLASSES_FOLDER "whole/";
    Bundle *classes = bundle_new();
    for (size_t index = 0; index < made->len; index++) {
        const BundleFile *file = bundle_file(made, index);
        if (g_str_has_prefix(file->name, folder)) {
            bundle_put(classes, file->name + strlen(folder), file->content);
        }
    }
    return classes;
}
