#include "language/libraries.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/words.h"
#include "language/detect.h"

void libraries_clear(Libraries *libraries)
{
    g_clear_pointer(&libraries->files, g_ptr_array_unref);
    g_clear_pointer(&libraries->digest, g_free);
}

void search_paths_clear(SearchPaths *paths)
{
    g_clear_pointer(&paths->jars, g_strfreev);
    g_clear_pointer(&paths->module_folders, g_strfreev);
}

bool libraries_is_jar(const char *name)
{
    return g_ascii_strcasecmp(file_extension(name), "jar") == 0;
}

static bool is_for(const Language *language, const char *name)
{
    if (libraries_is_jar(name)) {
        return language->layout == LAYOUT_JAVA;
    }
    return detect_syntax(language) == SYNTAX_PYTHON;
}

Bundle *libraries_place(const Libraries *libraries, const Language *language)
{
    Bundle *placed = bundle_new();
    for (size_t index = 0; libraries->files && index < libraries->files->len; index++) {
        const BundleFile *file = bundle_file(libraries->files, index);
        if (is_for(language, file->name)) {
            g_autofree char *name = g_strconcat(LIBRARIES_FOLDER "/", file->name, NULL);
            bundle_put(placed, name, file->content);
        }
    }
    return placed;
}

static void append(GStrv *list, char *path)
{
    g_auto(GStrv) earlier = *list;
    *list = words_concat(earlier, (char *[]){path, NULL});
}

void search_paths_add_jars(SearchPaths *paths, const Bundle *files, const char *area)
{
    for (size_t index = 0; files && index < files->len; index++) {
        const char *name = bundle_file(files, index)->name;
        if (libraries_is_jar(name)) {
            g_autofree char *path = g_strconcat(area, "/", name, NULL);
            append(&paths->jars, path);
        }
    }
}

void search_paths_add_modules(SearchPaths *paths)
{
    append(&paths->module_folders, "{program}/" LIBRARIES_FOLDER);
}

/* `rest` may be NULL. */
static char *join_paths(GStrv first, const char *rest)
{
    g_autofree char *joined = g_strjoinv(":", first);
    return g_strjoin(":", joined, rest, NULL);
}

/* `usual` is what the variable stands for when it is not set; it may be NULL. */
static GStrv put_first(GStrv environment, const char *variable, GStrv paths, const char *usual)
{
    g_autofree char *value = join_paths(paths, g_environ_getenv(environment, variable) ?: usual);
    return g_environ_setenv(environment, variable, value, TRUE);
}

void search_paths_apply(const SearchPaths *paths, GStrv command, GStrv *environment)
{
    static const char *const OPTIONS[] = {"-cp", "-classpath", "--class-path", NULL};
    if (paths->module_folders) {
        *environment = put_first(*environment, "PYTHONPATH", paths->module_folders, NULL);
    }
    if (!paths->jars || !paths->jars[0]) {
        return;
    }
    *environment = put_first(*environment, "CLASSPATH", paths->jars, ".");
    for (char **word = command; word[0] && word[1]; word++) {
        if (g_strv_contains(OPTIONS, word[0])) {
            g_autofree char *own = word[1];
            word[1] = join_paths(paths->jars, own);
        }
    }
}

/* The top-level module that a file is, or is a part of. NULL if Python cannot import the file. */
static char *name_module(const char *name)
{
    if (!pattern_matches("\\.(pyc?|so)\\z", PATTERN_BYTES, name)) {
        return NULL;
    }
    return g_strndup(name, strcspn(name, "./"));
}

static GHashTable *list_modules(const Bundle *files)
{
    GHashTable *modules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < files->len; index++) {
        char *module = name_module(bundle_file(files, index)->name);
        if (module) {
            g_hash_table_add(modules, module);
        }
    }
    return modules;
}

void libraries_remove_copies(const Libraries *libraries, Bundle *files, const char *folder,
                             const char *kept)
{
    if (!libraries->files) {
        return;
    }
    g_autoptr(GHashTable) modules = list_modules(libraries->files);
    for (guint index = files->len; index-- > 0;) {
        const char *name = bundle_file(files, index)->name;
        if (!g_str_has_prefix(name, folder) || g_strcmp0(name, kept) == 0) {
            continue;
        }
        g_autofree char *module = name_module(name + strlen(folder));
        if (module && g_hash_table_contains(modules, module)) {
            g_ptr_array_remove_index(files, index);
        }
    }
}
