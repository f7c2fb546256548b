#include "problem/formats/tps/tps.h"

#include "base/file.h"
#include "problem/formats/comparisons/comparisons.h"
#include "problem/formats/limit_ranges.h"
#include "problem/formats/lone_source.h"
#include "problem/formats/named_files.h"
#include "problem/formats/package_parts.h"
#include "problem/formats/tps/tps_exported.h"
#include "problem/formats/tps/tps_solutions.h"
#include "problem/formats/tps/tps_tests.h"

#define PARAMETER "task_type_parameters_Batch_"

enum { MIB = 1024 * 1024 };

/* Other tools have a problem.json too. */
bool tps_recognises(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "problem.json", NULL);
    g_autofree char *subtasks = g_build_filename(folder, "subtasks.json", NULL);
    g_autoptr(Node) task = node_read_map(path, NULL);
    return file_is_regular(subtasks) || node_get(task, "task_type");
}

static bool read_type(Problem *problem, const Node *task, bool is_exported, GError **error)
{
    const Node *type = node_get(task, is_exported ? "task_type" : "type");
    bool has_manager = false;
    if (!type || !type->text) {
        return node_error(task, error, "the task has no type");
    }
    problem->is_output_only = g_ascii_strcasecmp(type->text, "OutputOnly") == 0;
    if (!problem->is_output_only && g_ascii_strcasecmp(type->text, "Batch") != 0) {
        return node_error(type, error, "the judge cannot honour a task of the type %.40s",
                          type->text);
    }
    if (!setting_flag(task, "has_manager", &has_manager, error)) {
        return false;
    }
    return !has_manager ||
           node_error(node_get(task, "has_manager"), error, "the judge cannot honour has_manager");
}

static bool read_limits(ProblemLimits *limits, const Node *task, bool is_exported, GError **error)
{
    double scale = is_exported ? MIB : 1;
    Range memory = {MEMORY_LIMIT_RANGE.least * scale, MEMORY_LIMIT_RANGE.most * scale,
                    is_exported ? "a number of bytes" : MEMORY_LIMIT_RANGE.wanted};
    if (!node_get(task, "time_limit") || !node_get(task, "memory_limit")) {
        return node_error(task, error, "the task needs a time_limit and a memory_limit");
    }
    if (!setting_number(task, "time_limit", TIME_LIMIT_RANGE, &limits->seconds, error) ||
        !setting_number(task, "memory_limit", memory, &limits->memory_mib, error)) {
        return false;
    }
    limits->memory_mib /= scale;
    limits->output_mib = limits->validator_output_mib = PACKAGE_OUTPUT_MIB;
    return true;
}

/* They are JSON within a text. */
static bool read_parameters(Problem *problem, const Node *task, bool *has_grader, GError **error)
{
    const Node *given = node_get(task, "task_type_params");
    if (!given || g_strcmp0(given->text, "") == 0) {
        return true;
    }
    g_autoptr(Node) parameters =
        given->text ? node_parse(given->file, given->text, strlen(given->text), error)
                    : node_ref(given);
    const char *compilation = NULL;
    if (!parameters || !setting_text(parameters, PARAMETER "compilation", &compilation, error)) {
        return false;
    }
    *has_grader = *has_grader && g_strcmp0(compilation, "alone") != 0;
    problem->must_use_files = true;
    return named_files_read(parameters, PARAMETER "io_0_inputfile", &problem->input_file, error) &&
           named_files_read(parameters, PARAMETER "io_1_outputfile", &problem->output_file, error);
}

static bool read_graders(Loading *loading, const Node *task, bool is_exported, GError **error)
{
    static const char *const FOLDERS[] = {"graders", "grader/cpp", "grader/java", "grader/py"};
    Problem *problem = loading->problem;
    bool has_grader = !problem->is_output_only;
    const char *stem = "grader";
    const char *module = "task";
    if (!setting_flag(task, "has_grader", &has_grader, error) ||
        !setting_text(task, "grader_name", &stem, error) ||
        !setting_text(task, is_exported ? "code" : "name", &module, error) ||
        !read_parameters(problem, task, &has_grader, error)) {
        return false;
    }
    if (!has_grader) {
        return true;
    }
    if (!named_files_is_valid(stem) || !named_files_is_valid(module)) {
        return node_error(task, error, "the names of the task and its grader must be plain ones");
    }
    for (size_t index = 0; index < G_N_ELEMENTS(FOLDERS); index++) {
        if (!package_parts_add_graders(loading, FOLDERS[index], stem, module, error)) {
            return false;
        }
    }
    if (g_hash_table_size(problem->included) == 0) {
        return node_error(task, error,
                          "the task has no grader in C++, Java or Python; if it needs none, add "
                          "\"has_grader\": false");
    }
    return package_parts_require_graders(problem, error);
}

static bool read_checker(Loading *loading, const Node *task, bool is_exported, GError **error)
{
    g_autofree char *path =
        package_parts_find_source(loading, (const char *const[]){"checker/checker", NULL});
    bool has_checker = path || !is_exported;
    if (!setting_flag(task, "has_checker", &has_checker, error)) {
        return false;
    }
    if (!has_checker) {
        return true;
    }
    if (!path) {
        return node_error(task, error,
                          "there is no checker/checker.cpp; if the task needs none, add "
                          "\"has_checker\": false");
    }
    return lone_source_add_checker(loading->problem, path, PROTOCOL_CMS, error);
}

static bool read_tests_and_solutions(Loading *loading, bool is_exported, GError **error)
{
    if (is_exported) {
        return tps_exported_load(loading, error);
    }
    g_autofree char *path = loading_path(loading, "solutions.json");
    const Node *solutions = problem_load_document(loading->problem, path, error);
    if (!solutions) {
        return false;
    }
    tps_solutions_find_model(loading, solutions);
    return tps_tests_load(loading, error) && tps_solutions_load(loading, solutions, error);
}

bool tps_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *path = loading_path(loading, "problem.json");
    const Node *task = problem_load_document(problem, path, error);
    bool is_exported = node_get(task, "task_type") != NULL;
    if (!task || !read_type(problem, task, is_exported, error) ||
        !read_limits(&problem->limits, task, is_exported, error)) {
        return false;
    }
    if (!package_parts_read_own_settings(loading, error) ||
        !read_graders(loading, task, is_exported, error) ||
        !read_checker(loading, task, is_exported, error)) {
        return false;
    }
    if (!read_tests_and_solutions(loading, is_exported, error)) {
        return false;
    }
    if (problem->checkers->len == 0) {
        comparisons_apply(problem, "white_diff");
    }
    problem->data_folder = problem->data_folder ?: g_strdup(problem->folder);
    return true;
}
