#include "authoring/export/kattis/export_programs.h"

#include "authoring/export/kattis/export_adapter.h"
#include "authoring/export/kattis/export_domjudge.h"
#include "base/file.h"
#include "base/text.h"

static bool is_portable(const Bundle *files)
{
    static const char *const ENDINGS[] = {"c",  "cc",  "cpp", "cxx",  "c++", "C",
                                          "py", "py3", "ctd", "viva", NULL};
    for (size_t index = 0; index < files->len; index++) {
        if (g_strv_contains(ENDINGS, file_extension(bundle_file(files, index)->name))) {
            return true;
        }
    }
    return bundle_find(files, "build") || bundle_find(files, "run");
}

static bool add_tool(KattisPackage *package, const char *folder, const Tool *tool, GError **error)
{
    g_autofree char *name = g_path_get_basename(tool->path);
    if (tool->protocol != PROTOCOL_KATTIS) {
        g_autoptr(Bundle) files = export_adapter_make_input_validator(package, tool, error);
        g_autofree char *stem = file_stem(name);
        g_autofree char *target = g_build_filename(folder, stem, NULL);
        if (files) {
            kattis_package_add_bundle(package, target, files);
        }
        return files != NULL;
    }
    if (!package->legacy && !is_portable(tool->files)) {
        return kattis_package_refuse(
            package, error, "%s/%s is not C, C++ or Python 3; give it a build and a run script",
            folder, name);
    }
    if (strcmp(folder, "output_validator") == 0) {
        kattis_package_add_bundle(package, folder, tool->files);
    } else {
        g_free(kattis_package_add_program(package, folder, tool->path, tool->files));
    }
    return true;
}

static bool add_tools(KattisPackage *package, const char *folder, const GPtrArray *tools,
                      GError **error)
{
    for (size_t index = 0; index < tools->len; index++) {
        if (!add_tool(package, folder, tools->pdata[index], error)) {
            return false;
        }
    }
    return true;
}

/* Legacy has no include/default/, so each language without files of its own gets a copy. */
static void add_included(KattisPackage *package)
{
    static const char *const LANGUAGES[] = {"c",          "cpp",        "python3", "java",
                                            "javascript", "typescript", "rust",    "go"};
    GHashTable *included = package->problem->included;
    const Bundle *spread = package->legacy ? g_hash_table_lookup(included, "default") : NULL;
    g_autoptr(GList) languages = text_sorted_keys(included);
    for (const GList *language = languages; language; language = language->next) {
        g_autofree char *folder = g_build_filename("include", language->data, NULL);
        const Bundle *files = g_hash_table_lookup(included, language->data);
        if (files != spread) {
            kattis_package_add_bundle(package, folder, files);
        }
    }
    for (size_t index = 0; spread && index < G_N_ELEMENTS(LANGUAGES); index++) {
        g_autofree char *folder = g_build_filename("include", LANGUAGES[index], NULL);
        if (!g_hash_table_contains(included, LANGUAGES[index])) {
            kattis_package_add_bundle(package, folder, spread);
        }
    }
}

/* DOMjudge runs none, and its zip has no place for their arguments. */
static bool keeps_input_validators(const KattisPackage *package)
{
    const Problem *problem = package->problem;
    for (size_t index = 0; package->for_domjudge && index < problem->tests->len; index++) {
        if (problem_test(problem, index)->input_validator_flags) {
            return false;
        }
    }
    return true;
}

static bool add_output_validators(KattisPackage *package, GError **error)
{
    const Problem *problem = package->problem;
    const char *folder = package->legacy ? "output_validators" : "output_validator";
    if (export_adapter_is_needed(problem)) {
        g_autoptr(Bundle) files = export_adapter_make_output_validator(package, error);
        if (files) {
            kattis_package_add_bundle(
                package, package->legacy ? "output_validators/checker" : folder, files);
        }
        return files != NULL;
    }
    if (package->for_domjudge && !export_domjudge_check_validator(package, error)) {
        return false;
    }
    return add_tools(package, folder, problem->checkers, error) &&
           (!problem->interactor || add_tool(package, folder, problem->interactor, error));
}

bool export_programs_add(KattisPackage *package, GError **error)
{
    const Problem *problem = package->problem;
    if (problem->input_validators->len == 0 && !package->for_domjudge) {
        return kattis_package_refuse(
            package, error,
            problem->description ? "the format needs a program as its input validator, and cannot "
                                   "hold a description; add one to input_validators/"
                                 : "it has no input validator; add one to input_validators/");
    }
    if ((!package->legacy || package->for_domjudge) && problem->checkers->len > 1) {
        return kattis_package_refuse(package, error, "it has more than one output validator");
    }
    if (problem->libraries.files) {
        return kattis_package_refuse(package, error, "a package cannot have libraries");
    }
    if (problem->course.banned || problem->course.required || problem->course.random_seed) {
        return kattis_package_refuse(package, error,
                                     "a package cannot have banned, required or random_seed");
    }
    add_included(package);
    if ((keeps_input_validators(package) &&
         !add_tools(package, "input_validators", problem->input_validators, error)) ||
        !add_output_validators(package, error)) {
        return false;
    }
    if (problem->grader && package->legacy) {
        return add_tool(package, "graders", problem->grader, error);
    }
    return true;
}
