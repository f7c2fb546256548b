/* What cannot be exported, and the order of the steps, each of which has a file beside this. */
#include "authoring/export/kattis/kattis_export.h"

#include "authoring/export/kattis/export_adapter.h"
#include "authoring/export/kattis/export_domjudge.h"
#include "authoring/export/kattis/export_examples.h"
#include "authoring/export/kattis/export_groups.h"
#include "authoring/export/kattis/export_metadata.h"
#include "authoring/export/kattis/export_programs.h"
#include "authoring/export/kattis/export_scoring.h"
#include "authoring/export/kattis/export_statements.h"
#include "authoring/export/kattis/export_tests.h"
#include "base/file.h"
#include "base/saved_text.h"
#include "engine/prepare.h"

static void kattis_package_clear(KattisPackage *package)
{
    archive_writer_free(package->files);
    json_decref(package->titles);
    json_decref(package->validator_flags);
    g_hash_table_unref(package->new_names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KattisPackage, kattis_package_clear)

/* Whether it uses a setting of judge.yaml that decides verdicts, and that the format lacks. */
static bool has_course_settings(const Problem *problem)
{
    const Coursework *course = &problem->course;
    if (course->ignore || course->numbers_only || course->has_marks) {
        return true;
    }
    if (course->sanitize || course->make || course->entrypoint) {
        return true;
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->exit_status != 0 || test->expected_files->len > 0 || test->files->len > 0 ||
            output_rule_is_set(&test->rule)) {
            return true;
        }
    }
    return false;
}

static bool check_exportable(const KattisPackage *package, GError **error)
{
    const Problem *problem = package->problem;
    if (problem->input_file || problem->output_file) {
        return kattis_package_refuse(package, error, "its submissions read or write named files");
    }
    if (problem->snippets.are_one_source) {
        return kattis_package_refuse(package, error, "a %s question is marked by other rules",
                                     problem->format->name);
    }
    if (problem_has_snippets(problem)) {
        return kattis_package_refuse(package, error, "the format has no tests with code");
    }
    if (has_course_settings(problem)) {
        return kattis_package_refuse(
            package, error,
            "the format has no ignore, numbers_only, sanitize, make, "
            "entrypoint, points, files, output_files, exit_status, contains, "
            "regex or any_output");
    }
    /* A static validator decides verdicts. What other formats leave unchecked does not. */
    if (problem->unchecked->len > 0 && !problem->format->is_foreign) {
        return kattis_package_refuse(package, error, "%s", (char *)problem->unchecked->pdata[0]);
    }
    if (package->legacy && problem->limits.passes > 1) {
        return kattis_package_refuse(package, error, "it is multi-pass; use --format 2025-09");
    }
    if (problem->format->is_foreign && g_hash_table_contains(problem->included, "python3")) {
        return kattis_package_refuse(package, error,
                                     "its Python grader needs submissions to be renamed; leave "
                                     "Python out with \"languages\" in a judge.yaml");
    }
    if (problem->flags->len > node_length(node_get(problem->settings, "flags"))) {
        return kattis_package_refuse(package, error, "its grader needs flags for the compiler");
    }
    return true;
}

static bool has_function_example(const KattisPackage *package)
{
    const GPtrArray *examples = package->problem->examples;
    for (size_t index = 0; index < examples->len; index++) {
        if (kattis_package_is_function(package, examples->pdata[index])) {
            return true;
        }
    }
    return false;
}

static void warn_of_lost_settings(const KattisPackage *package)
{
    Problem *problem = package->problem;
    const struct {
        bool is_lost;
        const char *key;
    } settings[] = {
        {problem->limits.processes > 1, "processes"},
        {problem->flags->len > 0, "flags"},
        {problem->exact_bytes, "exact_bytes"},
        {has_function_example(package), "function"},
        {package->legacy && problem->languages, "languages"},
        {package->legacy && node_get(problem->metadata, "embargo_until"), "embargo_until"},
        {package->legacy && node_get(problem->metadata, "allow_file_writing"),
         "allow_file_writing"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(settings); index++) {
        if (settings[index].is_lost) {
            problem_warn(problem, "the setting \"%s\" is left out: the format has no such thing",
                         settings[index].key);
        }
    }
    const CompareOptions *compare = &problem_test(problem, 0)->compare;
    if (compare->line_sensitive && !problem_has_validator(problem)) {
        problem_warn(problem, "in the package, line breaks and layout will not count: the format "
                              "compares tokens");
    }
    if (compare->ignores_prompts) {
        problem_warn(problem, "in the package, a program that prompts will be wrong");
    }
}

static bool copy_extras(KattisPackage *package, GError **error)
{
    static const char *const FOLDERS[] = {
        "attachments",       "solution",           "input_visualizer",
        "output_visualizer", "data/invalid_input", "data/invalid_output",
        "data/valid_output",
    };
    enum { LEGACY_FOLDERS = 2 }; /* it has only the first so many */
    Problem *problem = package->problem;
    /* In other formats, folders of these names hold other things. */
    size_t count = problem->format->is_foreign ? 1 : G_N_ELEMENTS(FOLDERS);
    for (size_t index = 0; index < count; index++) {
        g_autofree char *source = index == 0
                                      ? problem_attachments_folder(problem)
                                      : g_build_filename(problem->folder, FOLDERS[index], NULL);
        if (package->legacy && index >= LEGACY_FOLDERS && file_is_folder(source)) {
            problem_warn(problem, "%s/ is left out: the format has no such thing", FOLDERS[index]);
        } else if (!kattis_package_copy_folder(package, source, FOLDERS[index], error)) {
            return false;
        }
    }
    return true;
}

static char *name_package(const char *name)
{
    GString *valid = g_string_new(NULL);
    for (; *name; name++) {
        if (g_ascii_isalnum(*name)) {
            g_string_append_c(valid, g_ascii_tolower(*name));
        }
    }
    if (valid->len == 0) {
        g_string_assign(valid, "problem");
    }
    return g_string_free(valid, FALSE);
}

/* Names the package for its folder or its zip, and warns if that name is not a valid one. */
static const char *choose_name(KattisPackage *package, const char *given, const char *ending)
{
    char *name = name_package(given);
    package->result->package_name = name;
    if (strcmp(given, name) != 0) {
        problem_warn(package->problem,
                     "%s: a package's name may have only a-z and 0-9; rename it to %s%s",
                     package->options.out, name, ending);
    }
    return name;
}

static bool write_package(KattisPackage *package, GError **error)
{
    const char *out = package->options.out;
    if (archive_writer_is_zip(out)) {
        g_autofree char *stem = file_stem(out);
        const char *name = choose_name(package, stem, strrchr(out, '.'));
        return archive_writer_write_zip(package->files, out, package->for_domjudge ? "" : name,
                                        error);
    }
    g_autofree char *absolute = g_canonicalize_filename(out, NULL);
    g_autofree char *folder = g_path_get_basename(absolute);
    choose_name(package, folder, "");
    return archive_writer_write_folder(package->files, out, error);
}

/* These may refuse the problem, so they come before the slow work of generating its tests. */
static bool add_first_parts(KattisPackage *package, GError **error)
{
    if (package->for_domjudge) {
        return export_domjudge_check(package, error) && export_programs_add(package, error);
    }
    export_adapter_choose_scores(package);
    export_groups_rearrange(package);
    return export_statements_add(package, error) && export_programs_add(package, error) &&
           export_scoring_check(package, error);
}

static bool add_parts(KattisPackage *package, GError **error)
{
    const ExportOptions *options = &package->options;
    if (!add_first_parts(package, error)) {
        return false;
    }
    if (options->verify && !options->verify(package->engine, options->verify_context, error)) {
        return false;
    }
    if (!prepare_problem(package->engine, package->problem, options->generating, error)) {
        return false;
    }
    if (package->for_domjudge && !export_domjudge_add_statement(package, error)) {
        return false;
    }
    /* problem.yaml takes the flags that all tests share, and submissions.yaml their new names. */
    if (!export_tests_add(package, error) || !export_metadata_add(package, error)) {
        return false;
    }
    return export_examples_add(package, error) && copy_extras(package, error);
}

typedef enum { TARGET_2025, TARGET_LEGACY, TARGET_DOMJUDGE } KattisTarget;

static bool export_package(Engine *engine, Problem *problem, KattisTarget target,
                           ExportOptions options, ExportResult *exported, GError **error)
{
    g_auto(KattisPackage) package = {
        .engine = engine,
        .problem = problem,
        .options = options,
        .legacy = target != TARGET_2025,
        .for_domjudge = target == TARGET_DOMJUDGE,
        .files = archive_writer_new(problem->exact_bytes ? file_open : saved_text_open),
        .result = exported,
        .titles = json_object(),
        .new_names = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    if (problem->suite.files) {
        return error_input(error,
                           "%s: has unit tests, which a %s package cannot hold; use --format "
                           "handout or gradescope",
                           problem->name, options.format_name);
    }
    exported->tests = problem->tests->len;
    if (!check_exportable(&package, error)) {
        return false;
    }
    warn_of_lost_settings(&package);
    if (package.for_domjudge) {
        archive_writer_avoid_links(package.files);
    }
    if (!archive_writer_check_target(options.out, archive_writer_is_zip(options.out), error)) {
        return false;
    }
    return add_parts(&package, error) && write_package(&package, error);
}

bool kattis_export_2025(Engine *engine, Problem *problem, ExportOptions options,
                        ExportResult *exported, GError **error)
{
    return export_package(engine, problem, TARGET_2025, options, exported, error);
}

bool kattis_export_legacy(Engine *engine, Problem *problem, ExportOptions options,
                          ExportResult *exported, GError **error)
{
    return export_package(engine, problem, TARGET_LEGACY, options, exported, error);
}

bool kattis_export_domjudge(Engine *engine, Problem *problem, ExportOptions options,
                            ExportResult *exported, GError **error)
{
    return export_package(engine, problem, TARGET_DOMJUDGE, options, exported, error);
}
