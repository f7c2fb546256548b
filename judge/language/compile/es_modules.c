#include "language/compile/es_modules.h"

#include "base/saved_text.h"
#include "language/detect.h"

#include <jansson.h>

bool es_modules_is_module(const Language *language, const BundleFile *file)
{
    return g_str_has_suffix(file->name, ".js") &&
           detect_in_code(language->other_extension_sign, file->content, SYNTAX_JAVASCRIPT);
}

static bool uses_commonjs(const Language *language, const BundleFile *file)
{
    if (!g_str_has_suffix(file->name, ".js") || es_modules_is_module(language, file)) {
        return false;
    }
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_JAVASCRIPT);
    return tokens_mention(tokens, "require exports __dirname __filename");
}

bool es_modules_any_commonjs(const Language *language, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        if (uses_commonjs(language, bundle_file(files, index))) {
            return true;
        }
    }
    return false;
}

static char *folder_of(const char *name)
{
    const char *slash = strrchr(name, '/');
    return g_strndup(name, slash ? slash + 1 - name : 0);
}

/* Node goes by the nearest package.json, so each folder that needs one gets its own. */
static void declare_folder(Bundle *files, const char *folder)
{
    g_autofree char *name = g_strconcat(folder, "package.json", NULL);
    const BundleFile *given = bundle_find(files, name);
    g_autoptr(GBytes) text = given ? saved_text_clean(given->content) : g_bytes_new_static("{}", 2);
    json_auto_t *package =
        json_loadb(g_bytes_get_data(text, NULL), g_bytes_get_size(text), 0, NULL);
    if (json_is_object(package) && !json_object_get(package, "type")) {
        json_object_set_new(package, "type", json_string("module"));
        g_autofree char *amended = json_dumps(package, 0);
        bundle_put_text(files, name, amended);
    }
}

void es_modules_declare(const Language *language, Bundle *files)
{
    /* A copy to walk, since `files` changes meanwhile. */
    g_autoptr(Bundle) given = bundle_new();
    bundle_put_all(given, files);
    g_autoptr(GHashTable) declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < given->len; index++) {
        const BundleFile *file = bundle_file(given, index);
        if (!es_modules_is_module(language, file)) {
            continue;
        }
        g_autofree char *folder = folder_of(file->name);
        if (g_hash_table_add(declared, g_strdup(folder))) {
            declare_folder(files, folder);
        }
    }
}
