#include "problem/formats/cms/cms.h"

#include "base/file.h"
#include "base/words.h"
#include "problem/formats/cms/cms_gen.h"
#include "problem/formats/cms/cms_tests.h"
#include "problem/formats/comparisons/comparisons.h"
#include "problem/formats/kattis/validators.h"
#include "problem/formats/limit_ranges.h"
#include "problem/formats/lone_source.h"
#include "problem/formats/named_files.h"
#include "problem/formats/package_parts.h"
#include "problem/formats/program_files.h"

#define SOLUTIONS_FOLDER "sol"

enum { OUTPUT_ONLY_SECONDS = 60, OUTPUT_ONLY_MEMORY_MIB = 2048 };

/* Other tools have a task.yaml too. */
bool cms_recognises(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "task.yaml", NULL);
    g_autofree char *inputs = g_build_filename(folder, "input/input0.txt", NULL);
    g_autofree char *gen = g_build_filename(folder, CMS_GEN_FILE, NULL);
    if (!file_is_regular(inputs) && !file_is_regular(gen)) {
        return false;
    }
    g_autoptr(Node) task = node_read_map(path, NULL);
    return node_length(task) == 0 || node_get(task, "time_limit") || node_get(task, "timeout") ||
           node_get(task, "n_input") || node_get(task, "output_only");
}

/* The first of `names` that exists, or NULL. */
static char *find_existing(const Loading *loading, const char *const *names)
{
    for (const char *const *name = names; *name; name++) {
        g_autofree char *path = loading_path(loading, *name);
        if (file_is_regular(path)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

static bool check_supported(const Loading *loading, const Node *task, GError **error)
{
    const char *const *managers = WORDS("check/manager", "cor/manager");
    g_autofree char *manager =
        package_parts_find_source(loading, managers) ?: find_existing(loading, managers);
    if (manager) {
        return error_input(
            error, "%s: makes it a communication task, which the judge cannot honour", manager);
    }
    for (const char *const *key = WORDS("output_only_testcases", "output_optional_testcases"); *key;
         key++) {
        const Node *node = node_get(task, *key);
        if (node && g_strcmp0(node->text, "") != 0) {
            return node_error(node, error, "the judge cannot honour %s", *key);
        }
    }
    return true;
}

/* Each key has an older name too. */
static bool read_limit(const Node *task, const char *key, const char *old_key, Range range,
                       double *limit, GError **error)
{
    if (!node_get(task, key) && !node_get(task, old_key)) {
        return node_error(task, error, "there is no %s", key);
    }
    return setting_number(task, node_get(task, key) ? key : old_key, range, limit, error);
}

static bool read_judging(Problem *problem, const Node *task, GError **error)
{
    ProblemLimits *limits = &problem->limits;
    limits->output_mib = limits->validator_output_mib = PACKAGE_OUTPUT_MIB;
    if (!setting_flag(task, "output_only", &problem->is_output_only, error)) {
        return false;
    }
    if (problem->is_output_only) {
        /* These hold only for a solution in sol/. */
        limits->seconds = OUTPUT_ONLY_SECONDS;
        limits->memory_mib = OUTPUT_ONLY_MEMORY_MIB;
        return true;
    }
    problem->input_file = g_strdup("input.txt");
    problem->output_file = g_strdup("output.txt");
    problem->must_use_files = true;
    return read_limit(task, "time_limit", "timeout", TIME_LIMIT_RANGE, &limits->seconds, error) &&
           read_limit(task, "memory_limit", "memlimit", MEMORY_LIMIT_RANGE, &limits->memory_mib,
                      error) &&
           named_files_read(task, "infile", &problem->input_file, error) &&
           named_files_read(task, "outfile", &problem->output_file, error);
}

/* CMS runs a file that is already built. That may also be a script, with no source beside it. */
static Tool *read_script(const char *path, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, NODE_MAX_BYTES, error);
    if (!content) {
        return NULL;
    }
    size_t size = 0;
    const char *text = g_bytes_get_data(content, &size);
    if (size < 2 || memcmp(text, "#!", 2) != 0) {
        error_input(error, "%s: is a compiled program; put its source beside it, as %s.cpp", path,
                    strrchr(path, '/') + 1);
        return NULL;
    }
    g_autofree char *first_line =
        g_strndup(text, (const char *)(memchr(text, '\n', size) ?: text + size) - text);
    g_autoptr(Bundle) files = bundle_new();
    bundle_put(files, strstr(first_line, "python") ? "checker.py" : "run", content);
    Tool *tool = tool_new(path, files);
    tool->protocol = PROTOCOL_CMS;
    return tool;
}

static bool read_checker(Loading *loading, GError **error)
{
    const char *const *stems = WORDS("check/checker", "cor/correttore");
    g_autofree char *source = package_parts_find_source(loading, stems);
    g_autofree char *built = find_existing(loading, stems);
    if (!source && !built) {
        return true;
    }
    Tool *tool =
        source ? lone_source_read_tool(source, PROTOCOL_CMS, error) : read_script(built, error);
    if (tool) {
        g_ptr_array_add(loading->problem->checkers, tool);
    }
    return tool != NULL;
}

static bool read_graders(Loading *loading, const Node *task, GError **error)
{
    const Node *name = node_get(task, "name") ?: node_get(task, "nome_breve");
    const char *module =
        name && name->text && named_files_is_valid(name->text) ? name->text : "task";
    if (!package_parts_add_graders(loading, SOLUTIONS_FOLDER, "grader", module, error)) {
        return false;
    }
    g_autofree char *grader = package_parts_find_source(loading, WORDS(SOLUTIONS_FOLDER "/grader"));
    if (grader && g_hash_table_size(loading->problem->included) == 0) {
        return error_input(error, "%s: the judge takes graders only in C, C++, Java and Python",
                           grader);
    }
    return package_parts_require_graders(loading->problem, error);
}

/* Only the names of the official solutions say what they are to get. */
static void add_examples(Loading *loading)
{
    Problem *problem = loading->problem;
    problem->examples_folder = loading_path(loading, SOLUTIONS_FOLDER);
    g_auto(GStrv) names = file_list(problem->examples_folder, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(problem->examples_folder, *name, NULL);
        if (pattern_matches("\\A(solution|soluzione)\\.\\w+\\z", 0, *name) &&
            !program_files_is_not_source(*name) && !program_files_is_header(*name)) {
            package_parts_add_accepted(problem, *name, path);
        }
    }
}

bool cms_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *path = loading_path(loading, "task.yaml");
    const Node *task = problem_load_document(problem, path, error);
    if (!task || !check_supported(loading, task, error) || !read_judging(problem, task, error)) {
        return false;
    }
    if (!package_parts_read_own_settings(loading, error) || !read_checker(loading, error) ||
        !read_graders(loading, task, error)) {
        return false;
    }
    if (!problem->solver) {
        problem->solver = package_parts_find_source(
            loading, WORDS(SOLUTIONS_FOLDER "/solution", SOLUTIONS_FOLDER "/soluzione"));
    }
    if (!cms_tests_load(loading, task, error)) {
        return false;
    }
    if (problem->checkers->len == 0) {
        comparisons_apply(problem, "white_diff");
    }
    add_examples(loading);
    return validators_load_for_input(loading, error);
}
