#include "problem/formats/kattis/validators.h"

#include "base/file.h"
#include "problem/formats/lone_source.h"
#include "problem/formats/program_files.h"

static bool add_tool(Loading *loading, GPtrArray *tools, const char *path, char *const *parts,
                     GError **error)
{
    Tool *tool = tool_read(path, parts, loading->problem->constants, error);
    if (tool) {
        g_ptr_array_add(tools, tool);
    }
    return tool != NULL;
}

static bool has_script(char *const *names)
{
    return g_strv_contains((const char *const *)names, "build") ||
           g_strv_contains((const char *const *)names, "run");
}

/* The programs in a folder that may be absent. With `is_one`, the folder is the program. */
static bool add_tools(Loading *loading, GPtrArray *tools, const char *relative, bool is_one,
                      GError **error)
{
    g_autofree char *folder = loading_path(loading, relative);
    g_auto(GStrv) names = file_list(folder, NULL);
    if (!names || !names[0]) {
        return true;
    }
    if (is_one || has_script(names)) {
        return add_tool(loading, tools, folder, NULL, error);
    }
    for (char **name = names; *name; name++) {
        if (program_files_is_header(*name) || program_files_is_not_source(*name)) {
            continue;
        }
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_auto(GStrv) parts = lone_source_with_headers(path);
        if (!add_tool(loading, tools, path, parts, error)) {
            return false;
        }
    }
    return true;
}

static bool read_output_validators(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    GPtrArray *checkers = problem->checkers;
    const char *usual_folder = problem->format->output_validator_folder;
    const char *folder = "output_validator";
    if (!add_tools(loading, checkers, folder, true, error)) {
        return false;
    }
    if (checkers->len == 0) {
        folder = "output_validators";
        if (!add_tools(loading, checkers, folder, false, error)) {
            return false;
        }
    }
    if (checkers->len == 0) {
        if (loading->declares_validator) {
            return error_input(
                error, "%s/problem.yaml: calls for an output validator, but there is none in %s/",
                problem->folder, usual_folder);
        }
        return true;
    }

    const Tool *first = checkers->pdata[0];
    if (problem->format->output_validator_must_be_declared && !loading->declares_validator) {
        problem_warn(problem,
                     "%s: is not used, because problem.yaml does not say \"validation: custom\"",
                     first->path);
        g_ptr_array_set_size(checkers, 0);
    } else if (strcmp(folder, usual_folder) != 0) {
        problem_warn(problem, "%s: this version of the format keeps it in %s/", first->path,
                     usual_folder);
    }

    if (loading->is_interactive) {
        if (checkers->len > 1) {
            return error_input(error,
                               "%s: an interactive problem takes one output validator, not several",
                               problem->folder);
        }
        problem->interactor = g_ptr_array_steal_index(checkers, 0);
    }
    return true;
}

static bool read_grader(Loading *loading, GError **error)
{
    g_autoptr(GPtrArray) graders = tool_list_new();
    if (!add_tools(loading, graders, "graders", false, error)) {
        return false;
    }
    if (graders->len > 1) {
        return error_input(error, "%s/graders: holds more than one grader",
                           loading->problem->folder);
    }
    if (graders->len == 1) {
        loading->problem->grader = g_ptr_array_steal_index(graders, 0);
    }
    return true;
}

bool validators_load_for_input(Loading *loading, GError **error)
{
    GPtrArray *tools = loading->problem->input_validators;
    return add_tools(loading, tools, "input_validators", false, error) &&
           add_tools(loading, tools, "input_format_validators", false, error);
}

bool validators_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *static_validator = loading_path(loading, "static_validator");
    if (file_is_folder(static_validator)) {
        g_ptr_array_add(problem->unchecked,
                        g_strdup("static_validator: static validators are not run"));
    }
    return validators_load_for_input(loading, error) && read_output_validators(loading, error) &&
           read_grader(loading, error);
}
