/* What cannot be exported, and the order of the steps, each of which has a file beside this. */
#include "authoring/export/exporting.h"

#include "authoring/export/handout.h"
#include "base/file.h"
#include "base/saved_text.h"
#include "engine/prepare.h"

void exported_clear(Exported *exported)
{
    g_free(exported->package);
    g_clear_pointer(&exported->left_out, g_ptr_array_unref);
}

static void exporting_clear(Exporting *exporting)
{
    archive_writer_free(exporting->parcel);
    json_decref(exporting->titles);
    json_decref(exporting->validator_flags);
    g_hash_table_unref(exporting->new_names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exporting, exporting_clear)

static const char *const FORMAT_NAMES[] = {"2025-09", "legacy", "handout", NULL};

const char *export_format_name(ExportFormat format)
{
    return FORMAT_NAMES[format];
}

bool export_parse_format(const char *name, ExportFormat *format, GError **error)
{
    for (*format = 0; FORMAT_NAMES[*format]; ++*format) {
        if (g_ascii_strcasecmp(name, FORMAT_NAMES[*format]) == 0) {
            return true;
        }
    }
    return error_input(error, "--format must be 2025-09, legacy, handout or gradescope, not \"%s\"",
                       name);
}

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

static const char *find_obstacle(const Exporting *exporting)
{
    const Problem *problem = exporting->problem;
    if (problem->format == FORMAT_POLYGON) {
        return "a Polygon package's testlib checker and validator follow another protocol";
    }
    if (problem->input_file || problem->output_file) {
        return "its submissions read or write named files";
    }
    const Coursework *course = &problem->course;
    if (course->ignore || course->numbers_only || course->sanitize || course->make ||
        course->entrypoint || course->has_marks || asks_more_than_output(problem)) {
        return "the format has no ignore, numbers_only, sanitize, make, entrypoint, points, files, "
               "output_files, exit_status, contains, regex or any_output";
    }
    if (problem->unchecked->len > 0) {
        return problem->unchecked->pdata[0];
    }
    if (exporting->legacy && problem->limits.passes > 1) {
        return "it is multi-pass; use --format 2025-09";
    }
    return NULL;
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

static bool export_package(Engine *engine, Problem *problem, ExportOptions options,
                           Exported *exported, GError **error)
{
    g_auto(Exporting) exporting = {
        .engine = engine,
        .problem = problem,
        .options = options,
        .legacy = options.format == EXPORT_LEGACY,
        .parcel = archive_writer_new(problem->exact_bytes ? file_open : saved_text_open),
        .result = exported,
        .titles = json_object(),
        .new_names = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    exported->tests = problem->tests->len;
    const char *obstacle = find_obstacle(&exporting);
    if (obstacle) {
        return exporting_refuse(&exporting, error, "%s", obstacle);
    }
    warn_of_lost_settings(&exporting);
    return archive_writer_check_target(options.out, archive_writer_is_zip(options.out), error) &&
           export_statements(&exporting, error) && export_programs(&exporting, error) &&
           export_check_scoring(&exporting, error) &&
           prepare_problem(engine, problem, options.generating, error) &&
           export_tests(&exporting, error) && export_metadata(&exporting, error) &&
           export_examples(&exporting, error) && copy_extras(&exporting, error) &&
           write_package(&exporting, error);
}

bool export_problem(Engine *engine, Problem *problem, ExportOptions options, Exported *exported,
                    GError **error)
{
    exported->left_out = g_ptr_array_new_with_free_func(g_free);
    return options.format == EXPORT_HANDOUT
               ? handout_write(engine, problem, options, exported, error)
               : export_package(engine, problem, options, exported, error);
}
