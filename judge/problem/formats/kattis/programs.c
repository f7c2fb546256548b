#include "problem/formats/kattis/programs.h"

#include "base/file.h"
#include "base/gather.h"
#include "language/languages.h"
#include "problem/constants.h"

static bool is_header(const char *name)
{
    return g_strv_contains((const char *[]){"h", "hpp", "hh", NULL}, file_extension(name));
}

static bool is_readme_or_junk(const char *name)
{
    return gather_is_junk(name) || g_ascii_strncasecmp(name, "readme", strlen("readme")) == 0;
}

static bool is_note(const char *name)
{
    return is_readme_or_junk(name) ||
           g_strv_contains((const char *[]){"md", "txt", "class", "pyc", NULL},
                           file_extension(name));
}

/* A lone C or C++ file may use a header that lies beside it. */
static GStrv with_headers(const char *folder, const char *name, char *const *neighbours)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    bool is_c = g_ascii_tolower(file_extension(name)[0]) == 'c' && !g_str_has_suffix(name, ".ctd");
    for (char *const *other = neighbours; is_c && *other; other++) {
        g_autofree char *path = g_build_filename(folder, *other, NULL);
        if (strcmp(*other, name) == 0 || is_header(*other)) {
            g_strv_builder_add(parts, path);
        }
    }
    return g_strv_builder_end(parts);
}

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
    if (names && names[0] && (is_one || has_script(names))) {
        return add_tool(loading, tools, folder, NULL, error);
    }
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_auto(GStrv) parts = with_headers(folder, *name, names);
        if (!is_header(*name) && !is_note(*name) && !add_tool(loading, tools, path, parts, error)) {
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
    if (graders->len > 0) {
        loading->problem->grader = g_ptr_array_steal_index(graders, 0);
    }
    return graders->len == 0 ||
           error_input(error, "%s/graders: holds more than one grader", loading->problem->folder);
}

static bool include(Problem *problem, const char *language, const char *folder, GError **error)
{
    g_autoptr(Bundle) files = gather_folder(folder, error);
    if (files) {
        g_hash_table_replace(problem->included, g_strdup(language),
                             constants_fill_bundle(problem->constants, files));
    }
    return files != NULL;
}

static bool has_content(char *const *names)
{
    while (*names && is_readme_or_junk(*names)) {
        names++;
    }
    return *names != NULL;
}

/* A text file is a note if it lies beside the languages' folders, and else data. */
static bool has_only_folders(const char *folder, char *const *names)
{
    bool has_folder = false;
    bool has_text = false;
    for (char *const *name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        has_folder = has_folder || file_is_folder(path);
        has_text = has_text || !is_readme_or_junk(*name);
        if (!file_is_folder(path) && !is_note(*name)) {
            return false;
        }
    }
    return has_folder || !has_text;
}

static bool is_language_folder(const Languages *table, const char *name)
{
    return strcmp(name, "default") == 0 || languages_find(table, name, NULL);
}

/* A folder that is named for no language, such as a Java package, is for all of them. */
static bool include_other_folders(Problem *problem, const Languages *table, const char *folder,
                                  GError **error)
{
    g_autoptr(Bundle) files = gather_folder(folder, error);
    g_autoptr(Bundle) filled = files ? constants_fill_bundle(problem->constants, files) : NULL;
    for (size_t index = 0; filled && index < filled->len; index++) {
        const BundleFile *file = bundle_file(filled, index);
        g_autofree char *top = g_strndup(file->name, strcspn(file->name, "/"));
        if (!strchr(file->name, '/') || is_language_folder(table, top)) {
            continue;
        }
        if (!g_hash_table_contains(problem->included, "default")) {
            g_hash_table_insert(problem->included, g_strdup("default"), bundle_new());
        }
        g_autoptr(GList) bundles = g_hash_table_get_values(problem->included);
        for (const GList *each = bundles; each; each = each->next) {
            bundle_put(each->data, file->name, file->content);
        }
    }
    return filled != NULL;
}

/* A teacher with one language need not make a folder for it. */
static bool read_included(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *folder = loading_path(loading, "include");
    g_autofree char *settings = loading_path(loading, "judge.yaml");
    g_auto(GStrv) names = file_list(folder, NULL);
    bool is_teachers = names && (problem->course.is_plain || file_is_regular(settings));
    g_autoptr(Languages) table = is_teachers ? languages_load(error) : NULL;
    if (is_teachers && !table) {
        return false;
    }
    bool has_language = false;
    for (char **name = names; is_teachers && *name; name++) {
        has_language |= is_language_folder(table, *name);
    }
    if (is_teachers &&
        (!has_only_folders(folder, names) || (!has_language && has_content(names)))) {
        return include(problem, "default", folder, error);
    }
    /* A package may have folders for languages that this judge does not know. */
    bool is_plain = is_teachers && problem->course.is_plain;
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!file_is_folder(path)) {
            problem_warn(problem, "%s: is not used; move it to include/default/", path);
        } else if ((!is_plain || is_language_folder(table, *name)) &&
                   !include(problem, *name, path, error)) {
            return false;
        }
    }
    return !is_plain || include_other_folders(problem, table, folder, error);
}

bool programs_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *static_validator = loading_path(loading, "static_validator");
    if (file_is_folder(static_validator)) {
        g_ptr_array_add(problem->unchecked,
                        g_strdup("static_validator: static validators are not run"));
    }
    return add_tools(loading, problem->input_validators, "input_validators", false, error) &&
           add_tools(loading, problem->input_validators, "input_format_validators", false, error) &&
           read_output_validators(loading, error) && read_grader(loading, error) &&
           read_included(loading, error);
}
