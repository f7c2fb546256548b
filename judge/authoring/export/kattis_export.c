/* What cannot be exported, and the order of the steps, each of which has a file beside this. */
#include "authoring/export/kattis_export.h"

#include "authoring/export/exporting.h"
#include "base/file.h"
#include "base/saved_text.h"
#include "engine/prepare.h"

static void exporting_clear(Exporting *exporting)
{
    archive_writer_free(exporting->parcel);
    json_decref(exporting->titles);
    json_decref(exporting->validator_flags);
    g_hash_table_unref(exporting->new_names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exporting, exporting_clear)

static bool asks_more_than_output(const Problem *problem)
{
    bool asks = false;
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        asks |= test->exit_status != 0 || test->expected_files->len > 0 || test->files->len > 0 ||
                output_rule_is_set(&test->rule);
    }
    return asks;
}

static bool check_exportable(const Exporting *exporting, GError **error)
{
    const Problem *problem = exporting->problem;
    if (problem->format->uses_testlib) {
        return exporting_refuse(
            exporting, error,
            "a %s package's testlib checker and validator follow another protocol",
            problem->format->name);
    }
    if (problem->input_file || problem->output_file) {
        return exporting_refuse(exporting, error, "its submissions read or write named files");
    }
    const Coursework *course = &problem->course;
    if (course->ignore || course->numbers_only || course->sanitize || course->make ||
        course->entrypoint || course->has_marks || asks_more_than_output(problem)) {
        return exporting_refuse(exporting, error,
                                "the format has no ignore, numbers_only, sanitize, make, "
                                "entrypoint, points, files, output_files, exit_status, contains, "
                                "regex or any_output");
    }
    if (problem->unchecked->len > 0) {
        return exporting_refuse(exporting, error, "%s", (char *)problem->unchecked->pdata[0]);
    }
    if (exporting->legacy && problem->limits.passes > 1) {
        return exporting_refuse(exporting, error, "it is multi-pass; use --format 2025-09");
    }
    return true;
}

static bool has_function_example(const Exporting *exporting)
{
    const GPtrArray *examples = exporting->problem->examples;
    for (size_t index = 0; index < examples->len; index++) {
        if (exporting_is_function(exporting, examples->pdata[index])) {
            return true;
        }
    }
    return false;
}

static void warn_of_lost_settings(const Exporting *exporting)
{
    Problem *problem = exporting->problem;
    const struct {
        bool is_lost;
        const char *key;
    } settings[] = {
        {problem->limits.processes > 1, "processes"},
        {problem->flags->len > 0, "flags"},
        {problem->exact_bytes, "exact_bytes"},
        {has_function_example(exporting), "function"},
        {exporting->legacy && problem->languages, "languages"},
        {exporting->legacy && node_get(problem->metadata, "embargo_until"), "embargo_until"},
        {exporting->legacy && node_get(problem->metadata, "allow_file_writing"),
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

static bool copy_extras(Exporting *exporting, GError **error)
{
    static const char *const FOLDERS[] = {
        "attachments",       "solution",           "input_visualizer",
        "output_visualizer", "data/invalid_input", "data/invalid_output",
        "data/valid_output",
    };
    enum { LEGACY_FOLDERS = 2 }; /* it has only the first so many */
    Problem *problem = exporting->problem;
    for (size_t index = 0; index < G_N_ELEMENTS(FOLDERS); index++) {
        g_autofree char *source = g_build_filename(problem->folder, FOLDERS[index], NULL);
        if (exporting->legacy && index >= LEGACY_FOLDERS && file_is_folder(source)) {
            problem_warn(problem, "%s/ is left out: the format has no such thing", FOLDERS[index]);
        } else if (!exporting_copy_folder(exporting, source, FOLDERS[index], error)) {
            return false;
        }
    }
    return true;
}

static char *name_package(const char *name)
{
    GString *package = g_string_new(NULL);
    for (; *name; name++) {
        if (g_ascii_isalnum(*name)) {
            g_string_append_c(package, g_ascii_tolower(*name));
        }
    }
    return g_string_free(g_string_append(package, package->len ? "" : "problem"), FALSE);
}

/* A package is called what its folder or its zip is called. */
static bool write_package(Exporting *exporting, GError **error)
{
    const char *out = exporting->options.out;
    bool as_zip = archive_writer_is_zip(out);
    g_autofree char *absolute = g_canonicalize_filename(out, NULL);
    g_autofree char *given = as_zip ? file_stem(out) : g_path_get_basename(absolute);
    char *package = exporting->result->package = name_package(given);
    if (strcmp(given, package) != 0) {
        problem_warn(exporting->problem,
                     "%s: a package's name may have only a-z and 0-9; rename it to %s%s%s", out,
                     package, as_zip ? "." : "", as_zip ? file_extension(out) : "");
    }
    return as_zip ? archive_writer_write_zip(exporting->parcel, out, package, error)
                  : archive_writer_write_folder(exporting->parcel, out, error);
}

static bool add_parts(Exporting *exporting, GError **error)
{
    /* These may refuse the problem, so they come before the slow work of generating its tests. */
    if (!export_statements(exporting, error) || !export_programs(exporting, error) ||
        !export_check_scoring(exporting, error)) {
        return false;
    }
    if (!prepare_problem(exporting->engine, exporting->problem, exporting->options.generating,
                         error)) {
        return false;
    }
    /* problem.yaml takes the flags that all tests share, and submissions.yaml their new names. */
    return export_tests(exporting, error) && export_metadata(exporting, error) &&
           export_examples(exporting, error) && copy_extras(exporting, error);
}

static bool export_package(Engine *engine, Problem *problem, bool legacy, ExportOptions options,
                           Exported *exported, GError **error)
{
    g_auto(Exporting) exporting = {
        .engine = engine,
        .problem = problem,
        .options = options,
        .legacy = legacy,
        .parcel = archive_writer_new(problem->exact_bytes ? file_open : saved_text_open),
        .result = exported,
        .titles = json_object(),
        .new_names = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    exported->tests = problem->tests->len;
    if (!check_exportable(&exporting, error)) {
        return false;
    }
    warn_of_lost_settings(&exporting);
    if (!archive_writer_check_target(options.out, archive_writer_is_zip(options.out), error)) {
        return false;
    }
    return add_parts(&exporting, error) && write_package(&exporting, error);
}

bool kattis_export_2025(Engine *engine, Problem *problem, ExportOptions options, Exported *exported,
                        GError **error)
{
    return export_package(engine, problem, false, options, exported, error);
}

bool kattis_export_legacy(Engine *engine, Problem *problem, ExportOptions options,
                          Exported *exported, GError **error)
{
    return export_package(engine, problem, true, options, exported, error);
}
