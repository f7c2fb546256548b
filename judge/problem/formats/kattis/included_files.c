#include "problem/formats/kattis/included_files.h"

#include "base/file.h"
#include "base/gather.h"
#include "language/languages.h"
#include "problem/constants.h"
#include "problem/formats/program_files.h"

static Bundle *read_folder(const Problem *problem, const char *folder, GError **error)
{
    g_autoptr(Bundle) files = gather_folder(folder, error);
    return files ? constants_fill_bundle(problem->constants, files) : NULL;
}

static bool include(Problem *problem, const char *language, const char *folder, GError **error)
{
    Bundle *files = read_folder(problem, folder, error);
    if (!files) {
        return false;
    }
    g_hash_table_replace(problem->included, g_strdup(language), files);
    return true;
}

static bool is_language_folder(const Languages *table, const char *name)
{
    return strcmp(name, "default") == 0 || languages_find(table, name, NULL);
}

/* Whether include/ holds the files themselves, and not a folder for each language. */
static bool is_for_all_languages(const Languages *table, const char *folder, char *const *names)
{
    bool has_folder = false;
    bool has_language = false;
    bool has_content = false;
    for (char *const *name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (file_is_folder(path)) {
            has_folder = true;
        } else if (!program_files_is_not_source(*name)) {
            return true;
        }
        has_language |= is_language_folder(table, *name);
        has_content |= !program_files_is_readme_or_junk(*name);
    }
    /* A text file is prose if it lies beside the languages' folders, and otherwise data. */
    return has_content && !(has_folder && has_language);
}

/* With a `table`, only the folders that are named for one of its languages are taken. */
static bool include_by_language(Problem *problem, const Languages *table, const char *folder,
                                char *const *names, GError **error)
{
    for (char *const *name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!file_is_folder(path)) {
            problem_warn(problem, "%s: is not used; move it to include/default/", path);
            continue;
        }
        if (table && !is_language_folder(table, *name)) {
            continue;
        }
        if (!include(problem, *name, path, error)) {
            return false;
        }
    }
    return true;
}

/* A folder that is named for no language, such as a Java package, is for all of them. */
static bool include_other_folders(Problem *problem, const Languages *table, const char *folder,
                                  GError **error)
{
    g_autoptr(Bundle) files = read_folder(problem, folder, error);
    if (!files) {
        return false;
    }
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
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
    return true;
}

bool included_files_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *folder = loading_path(loading, "include");
    g_auto(GStrv) names = file_list(folder, NULL);
    if (!names) {
        return true;
    }
    g_autofree char *settings = loading_path(loading, "judge.yaml");
    if (!problem->course.is_plain && !file_is_regular(settings)) {
        return include_by_language(problem, NULL, folder, names, error);
    }

    /* The problem is a teacher's, who need not make a folder for the course's one language. */
    g_autoptr(Languages) table = languages_load(error);
    if (!table) {
        return false;
    }
    if (is_for_all_languages(table, folder, names)) {
        return include(problem, "default", folder, error);
    }
    /* A package may have folders for languages that this judge does not know. */
    if (!problem->course.is_plain) {
        return include_by_language(problem, NULL, folder, names, error);
    }
    return include_by_language(problem, table, folder, names, error) &&
           include_other_folders(problem, table, folder, error);
}
