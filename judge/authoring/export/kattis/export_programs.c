#include "authoring/export/kattis/export_programs.h"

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
        return kattis_package_refuse(package, error, "%s follows testlib's protocol", name);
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

bool export_programs_add(KattisPackage *package, GError **error)
{
    const Problem *problem = package->problem;
    const char *validators = package->legacy ? "output_validators" : "output_validator";
    if (problem->input_validators->len == 0) {
        return kattis_package_refuse(package, error,
                                     "it has no input validator; add one to input_validators/");
    }
    if (!package->legacy && problem->checkers->len > 1) {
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
    if (!add_tools(package, "input_validators", problem->input_validators, error) ||
        !add_tools(package, validators, problem->checkers, error)) {
        return false;
    }
    if (problem->interactor && !add_tool(package, validators, problem->interactor, error)) {
        return false;
    }
    if (problem->grader && package->legacy) {
        return add_tool(package, "graders", problem->grader, error);
    }
    return true;
}
