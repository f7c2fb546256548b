#include "language/project/source_root.h"

#include "language/detect.h"
#include "language/project/traits.h"

#define ROOT "src/"

/* The name of a resource on the class path; NULL for any other file. */
static const char *name_resource(const char *name)
{
    static const char *const ROOTS[] = {ROOT "main/resources/", ROOT "main/java/", ROOT};
    for (size_t index = 0; index < G_N_ELEMENTS(ROOTS); index++) {
        const char *root = strstr(name, ROOTS[index]);
        if (root && (root == name || root[-1] == '/')) {
            return root + strlen(ROOTS[index]);
        }
    }
    /* Where src/main/ wrapped everything, it has been taken off. */
    return g_str_has_prefix(name, "resources/") ? name + strlen("resources/") : NULL;
}

static void add_resources(Bundle *rooted, const Language *language, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        const char *name = language_claims(language, file->name) ? NULL : name_resource(file->name);
        if (name && !bundle_find(rooted, name)) {
            bundle_put(rooted, name, file->content);
        }
    }
}

static size_t count_under_root(const Language *language, const Bundle *files)
{
    size_t count = 0;
    for (size_t index = 0; index < files->len; index++) {
        const char *name = bundle_file(files, index)->name;
        count += language_claims(language, name) && g_str_has_prefix(name, ROOT);
    }
    return count;
}

/* With a source at the top, src/ is a package of the program's. */
static bool is_source_root(const Language *language, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const char *name = bundle_file(files, index)->name;
        if (language_claims(language, name) && !strchr(name, '/')) {
            return false;
        }
    }
    return count_under_root(language, files) > 0;
}

static bool mentions_root(const Language *language, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        size_t size = 0;
        const char *text = g_bytes_get_data(file->content, &size) ?: "";
        if (language_claims(language, file->name) && memmem(text, size, "src", strlen("src"))) {
            return true;
        }
    }
    return false;
}

static void move_up(Bundle *rooted, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (g_str_has_prefix(file->name, ROOT)) {
            bundle_remove(rooted, file->name);
            bundle_put(rooted, file->name + strlen(ROOT), file->content);
        }
    }
}

static bool must_move_up(const Language *language, const Bundle *files, const Bundle *included)
{
    if (traits_needs_main(detect_syntax(language)) ||
        detect_count_sources(language, included) == 0) {
        return false;
    }
    /* A driver that knows of the folder expects the modules there. */
    if (count_under_root(language, included) > 0 || mentions_root(language, included)) {
        return false;
    }
    return is_source_root(language, files);
}

Bundle *source_root_apply(const Language *language, const Bundle *files, const Bundle *included)
{
    g_autoptr(Bundle) rooted = bundle_new();
    bundle_put_all(rooted, files);
    if (language->layout == LAYOUT_JAVA && files->len > 1) {
        add_resources(rooted, language, files);
    } else if (must_move_up(language, files, included)) {
        move_up(rooted, files);
    }
    g_autofree char *clash = bundle_find_clash(rooted);
    if (clash) {
        return g_ptr_array_ref((Bundle *)files);
    }
    return g_steal_pointer(&rooted);
}
