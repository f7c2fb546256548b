#include "language/toolchain_search.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/words.h"
#include "box/box_config.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

/* After the PATH, from the home folder. The PATH often has only a shim that leads to one of these.
 */
static const char *const USUAL_FOLDERS[] = {
    ".rustup/toolchains/stable-*/bin",
    ".rustup/toolchains/*/bin",
    ".sdkman/candidates/*/current/bin",
    ".ghcup/bin",
    "{miniforge3,miniconda3,anaconda3,micromamba}/bin",
    "{miniforge3,miniconda3,anaconda3,micromamba,.conda}/envs/*/bin",
};

/* What shows that a folder is a toolchain's own, and which of its parts submissions may read. */
typedef struct {
    const char *sign;  /* a glob */
    const char *tools; /* a pattern for those that it vouches for */
    const char *parts;
} ToolchainLayout;

#define USUAL_PARTS "bin lib lib64 libexec"

static const ToolchainLayout LAYOUTS[] = {
    {"conda-meta/history", "", USUAL_PARTS " etc/mono"},
    {"lib/rustlib", "rust", USUAL_PARTS},
    {"lib/kotlin-compiler.jar", "kotlin", USUAL_PARTS},
    {"lib/jrt-fs.jar", "java", USUAL_PARTS " conf"},
    {"pkg/tool", "go", USUAL_PARTS " pkg src"},
    {"lib/node_modules", "node|esbuild", USUAL_PARTS},
    {"lib/mono", "mono|mcs", USUAL_PARTS " etc/mono"},
    {"lib/fpc", "fpc", USUAL_PARTS},
    {"lib/ghc-*", "ghc", USUAL_PARTS},
    {"lib/python[23].*/os.py", "python", USUAL_PARTS},
    {"lib/pypy*/os.py", "pypy", USUAL_PARTS},
};

static char *path_in(const char *folder, const char *name)
{
    return g_build_filename(folder, name, NULL);
}

static bool has_folder(const char *prefix, const char *name)
{
    g_autofree char *path = path_in(prefix, name);
    return file_is_folder(path);
}

/* ~/bin and ~/.local/bin lie beside a person's other files, whoever's home it is. */
static bool is_personal(const char *prefix)
{
    g_autofree char *home = realpath(g_get_home_dir(), NULL);
    g_autofree char *local_link = path_in(g_get_home_dir(), ".local");
    g_autofree char *local = realpath(local_link, NULL);
    return pattern_matches("\\A(/|/root|/home/[^/]*)\\z|/\\.local\\z", 0, prefix) ||
           (home && file_is_within(home, prefix)) || (local && file_is_within(local, prefix));
}

/* NULL unless `prefix` is the own folder of a toolchain that has `tool`. */
static const ToolchainLayout *find_layout(const char *prefix, const char *tool)
{
    if (is_personal(prefix) || strpbrk(prefix, "*?[\\{")) {
        return NULL;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(LAYOUTS); index++) {
        g_autofree char *pattern = path_in(prefix, LAYOUTS[index].sign);
        g_autofree char *tools = g_strconcat("\\A(", LAYOUTS[index].tools, ")", NULL);
        glob_t found;
        bool has_sign = glob(pattern, 0, NULL, &found) == 0;
        globfree(&found);
        if (has_sign && pattern_matches(tools, 0, tool)) {
            return &LAYOUTS[index];
        }
    }
    return NULL;
}

static bool is_link_in(const char *folder, const char *tool)
{
    g_autofree char *path = path_in(folder, tool);
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

/* The tool's path in PREFIX/bin, if `folder` has it or a link to it there; else NULL. */
static char *find_in(const char *folder, const char *tool)
{
    if (pattern_matches("/\\.local/bin/*\\z", 0, folder) && !is_link_in(folder, tool)) {
        return NULL;
    }
    g_autofree char *path = path_in(folder, tool);
    g_autofree char *real = *folder == '/' && access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
    if (!real || !file_is_regular(real)) {
        return NULL;
    }
    /* A link within one toolchain keeps its name, which the program may go by. */
    g_autofree char *own_folder = realpath(folder, NULL);
    g_autofree char *real_folder = g_path_get_dirname(real);
    const char *const folders[] = {own_folder, real_folder};
    for (size_t index = 0; index < G_N_ELEMENTS(folders) && folders[index]; index++) {
        g_autofree char *prefix = g_path_get_dirname(folders[index]);
        if (g_str_has_suffix(folders[index], "/bin") && file_is_within(real, prefix) &&
            find_layout(prefix, tool)) {
            return index == 0 ? path_in(own_folder, tool) : g_steal_pointer(&real);
        }
    }
    return NULL;
}

static char *find_tool(const char *tool)
{
    char *found = NULL;
    g_auto(GStrv) on_path = g_strsplit(g_getenv("PATH") ?: "", ":", -1);
    for (char **folder = on_path; *folder && !found; folder++) {
        found = find_in(*folder, tool);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(USUAL_FOLDERS) && !found; index++) {
        g_autofree char *pattern = path_in(g_get_home_dir(), USUAL_FOLDERS[index]);
        glob_t folders;
        glob(pattern, GLOB_BRACE, NULL, &folders);
        for (size_t place = 0; place < folders.gl_pathc && !found; place++) {
            found = find_in(folders.gl_pathv[place], tool);
        }
        globfree(&folders);
    }
    return found;
}

static void add_word(GStrv *words, const char *word)
{
    if (!*words || !g_strv_contains((const char *const *)*words, word)) {
        g_auto(GStrv) old = *words;
        *words = words_concat(old, (char *[]){(char *)word, NULL});
    }
}

static void open_to_submissions(Language *language, const char *tool, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *prefix = g_path_get_dirname(folder);
    const ToolchainLayout *layout = find_layout(prefix, tool);
    g_auto(GStrv) parts = g_strsplit(layout ? layout->parts : "", " ", -1);
    for (char **name = parts; *name; name++) {
        g_autofree char *part = path_in(prefix, *name);
        if (file_is_folder(part)) {
            add_word(&language->roots, part);
        }
    }
    language->is_found_elsewhere = true;
    const char *old_path = g_environ_getenv(language->environment, "PATH") ?: BOX_CONFIG_PATH;
    g_autofree char *suffix = g_strconcat(":", folder, NULL);
    if (!strstr(old_path, suffix)) {
        g_autofree char *new_path = g_strconcat(old_path, suffix, NULL);
        language->environment = g_environ_setenv(language->environment, "PATH", new_path, TRUE);
    }
    /* Some of conda's tools are scripts that expect it. */
    if (has_folder(prefix, "conda-meta")) {
        language->environment =
            g_environ_setenv(language->environment, "CONDA_PREFIX", prefix, FALSE);
    }
}

void toolchain_search_complete(Language *language)
{
    const GStrv commands[] = {language->compile, language->run, language->version};
    for (size_t index = 0; index < G_N_ELEMENTS(commands); index++) {
        char **tool = commands[index];
        if (!tool || !*tool || **tool == '{' || strchr(*tool, '/')) {
            continue;
        }
        g_autofree char *systems = box_config_find_command(*tool);
        char *found = systems ? NULL : find_tool(*tool);
        if (found) {
            open_to_submissions(language, *tool, found);
            g_free(*tool);
            *tool = found;
        } else if (!systems) {
            return;
        }
    }
}
