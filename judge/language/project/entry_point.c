#include "language/project/entry_point.h"

#include "base/file.h"
#include "language/compile/java.h"

static bool ends_path(const char *path, const char *end)
{
    size_t rest = strlen(path) - strlen(end);
    return g_str_has_suffix(path, end) && (rest == 0 || path[rest - 1] == '/');
}

/* "org/example/Hw" for "org.example.Hw". */
static char *as_path(const char *entry)
{
    return g_strdelimit(g_strdup(entry), ".", '/');
}

char *entry_point_java_class(const char *entry, const BundleFile *file)
{
    if (tokens_syntax_of(file->name) != SYNTAX_JAVA) {
        return NULL;
    }
    g_autofree char *name = g_str_has_suffix(entry, ".java") ? file_stem(entry) : as_path(entry);
    g_autofree char *folder = java_package_folder(file->content);
    g_auto(GStrv) types = java_main_types(file->content);
    for (char **type = types; *type; type++) {
        g_autofree char *path = g_strconcat(folder, *type, NULL);
        if (ends_path(path, name)) {
            return g_strdup(*type);
        }
    }
    return NULL;
}

bool entry_point_names(const char *entry, const BundleFile *file)
{
    if (g_str_has_prefix(entry, "./")) {
        entry += strlen("./");
    }
    g_autofree char *module = as_path(entry);
    g_autofree char *path = g_strconcat(module, ".", file_extension(file->name), NULL);
    if (ends_path(file->name, entry) || ends_path(file->name, path)) {
        return true;
    }
    g_autofree char *class = entry_point_java_class(entry, file);
    return class != NULL;
}

const BundleFile *entry_point_find(const char *entry, const Language *language, const Bundle *files)
{
    const BundleFile *best = NULL;
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool is_nearer = !best || strlen(file->name) < strlen(best->name);
        if (is_nearer && language_claims(language, file->name) && entry_point_names(entry, file)) {
            best = file;
        }
    }
    return best;
}
