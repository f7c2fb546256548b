#include "box/box_config.h"

#include "base/file.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

const char *const ISOLATION_NAMES[] = {"namespaces", "landlock", "seccomp", NULL};

/* Not all of /usr: problems get installed under /usr/share, and checked out under /usr/src. */
static const char *const SYSTEM_ROOTS[] = {
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/libexec",
    "/usr/local/include",
    "/usr/share/zoneinfo",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    NULL,
};

static void add_roots(GPtrArray *roots, char *const *patterns)
{
    for (char *const *pattern = patterns; pattern && *pattern; pattern++) {
        glob_t found;
        glob(*pattern, GLOB_TILDE, NULL, &found);
        for (size_t index = 0; index < found.gl_pathc; index++) {
            g_autofree char *root = g_canonicalize_filename(found.gl_pathv[index], NULL);
            if (access(root, R_OK) == 0 &&
                !g_ptr_array_find_with_equal_func(roots, root, g_str_equal, NULL)) {
                g_ptr_array_add(roots, g_steal_pointer(&root));
            }
        }
        globfree(&found);
    }
}

BoxConfig *box_config_new(char *const *patterns)
{
    GPtrArray *roots = g_ptr_array_new();
    add_roots(roots, (char *const *)SYSTEM_ROOTS);
    add_roots(roots, patterns);
    g_ptr_array_add(roots, NULL);
    BoxConfig *box_config = g_new0(BoxConfig, 1);
    box_config->roots = (GStrv)g_ptr_array_free(roots, FALSE);
    box_config->temporary_folder = g_strdup(g_get_tmp_dir());
    return box_config;
}

void box_config_free(BoxConfig *box_config)
{
    g_clear_pointer(&box_config->choose_context, box_config->free_choose_context);
    g_strfreev(box_config->roots);
    g_free(box_config->temporary_folder);
    g_free(box_config);
}

bool box_config_check_hidden(const BoxConfig *box_config, const char *path, const char *what,
                             GError **error)
{
    g_autofree char *real = realpath(path, NULL);
    for (char **root = box_config->roots; real && *root; root++) {
        g_autofree char *real_root = realpath(*root, NULL);
        if (real_root && file_is_within(real, real_root)) {
            return error_input(error,
                               "%s: %s must not lie under %s, which every submission can read; "
                               "move it elsewhere",
                               path, what, *root);
        }
    }
    return true;
}

char *box_config_find_command(const char *name)
{
    if (strchr(name, '/')) {
        return file_is_regular(name) ? g_canonicalize_filename(name, NULL) : NULL;
    }
    g_auto(GStrv) folders = g_strsplit(BOX_CONFIG_PATH, ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (file_is_regular(path) && access(path, X_OK) == 0) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}
