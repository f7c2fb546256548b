/* The validators, the grader, and the files that are laid over submissions. */
#include "authoring/export/exporting.h"

#include "base/file.h"
#include "base/text.h"

static bool is_portable(const Bundle *files)
{
    static const char *const ENDINGS[] = {"c",  "cc",  "cpp", "cxx",  "c++", "C",
                                          "py", "py3", "ctd", "viva", NULL};
    bool portable = bundle_find(files, "build") || bundle_find(files, "run");
    for (size_t index = 0; index < files->len && !portable; index++) {
        portable = g_strv_contains(ENDINGS, file_extension(bundle_file(files, index)->name));
    }
    return portable;
}

static bool add_tool(Exporting *exporting, const char *folder, const Tool *tool, GError **error)
{
    g_autofree char *name = g_path_get_basename(tool->path);
    if (tool->protocol != PROTOCOL_KATTIS) {
        return exporting_refuse(exporting, error, "%s follows testlib's protocol", name);
    }
    if (!exporting->legacy && !is_portable(tool->files)) {
        return exporting_refuse(exporting, error,
                                "%s/%s is not C, C++ or Python 3; give it a build and a run script",
                                folder, name);
    }
    if (strcmp(folder, "output_validator") == 0) {
        exporting_add_bundle(exporting, folder, tool->files);
    } else {
        g_free(exporting_add_program(exporting, folder, tool->path, tool->files));
    }
    return true;
}

static bool add_tools(Exporting *exporting, const char *folder, const GPtrArray *tools,
                      GError **error)
{
    bool added = true;
    for (size_t index = 0; index < tools->len && added; index++) {
        added = add_tool(exporting, folder, tools->pdata[index], error);
    }
    return added;
}

/* Legacy has no include/default/, so each language without files of its own gets a copy. */
static void add_included(Exporting *exporting)
{
    static const char *const LANGUAGES[] = {"c",          "cpp",        "python3", "java",
                                            "javascript", "typescript", "rust",    "go"};
    GHashTable *included = exporting->problem->included;
    const Bundle *spread = exporting->legacy ? g_hash_table_lookup(included, "default") : NULL;
    g_autoptr(GList) languages = text_sorted_keys(included);
    for (const GList *language = languages; language; language = language->next) {
        g_autofree char *folder = g_build_filename("include", language->data, NULL);
        const Bundle *files = g_hash_table_lookup(included, language->data);
        if (files != spread) {
            exporting_add_bundle(exporting, folder, files);
        }
    }
    for (size_t index = 0; spread && index < G_N_ELEMENTS(LANGUAGES); index++) {
        g_autofree char *folder = g_build_filename("include", LANGUAGES[index], NULL);
        if (!g_hash_table_contains(included, LANGUAGES[index])) {
            exporting_add_bundle(exporting, folder, spread);
        }
    }
}

bool export_programs(Exporting *exporting, GError **error)
{
    const Problem *problem = exporting->problem;
    const char *validators = exporting->legacy ? "output_validators" : "output_validator";
    if (problem->input_validators->len == 0) {
        return exporting_refuse(exporting, error,
                                "it has no input validator; add one to input_validators/");
    }
    if (!exporting->legacy && problem->checkers->len > 1) {
        return exporting_refuse(exporting, error, "it has more than one output validator");
    }
    add_included(exporting);
    return add_tools(exporting, "input_validators", problem->input_validators, error) &&
           add_tools(exporting, validators, problem->checkers, error) &&
           (!problem->interactor || add_tool(exporting, validators, problem->interactor, error)) &&
           (!problem->grader || !exporting->legacy ||
            add_tool(exporting, "graders", problem->grader, error));
}
