#include "base/build_artifacts.h"

#include "base/file.h"
#include "base/pattern.h"

/* A student may keep the program in the environment's folder, or make the project's folder one. */
#define ENVIRONMENT \
    "pyvenv.cfg bin Scripts lib Lib lib64 include Include share etc man CACHEDIR.TAG"
#define JAVADOC                                                                                  \
    "script.js search.js search-page.js script-dir script-files jquery "                         \
    "member-search-index.js module-search-index.js package-search-index.js tag-search-index.js " \
    "type-search-index.js"
#define EVERYTHING "."

/*
 * A marker is a name, or a folder's name and one inside it. `made` lists what the tool made beside
 * it. "build/" matches only a folder, since a problem package may have a script of that name.
 */
static const struct {
    const char *name;
    const char *inner_name;
    const char *made;
} MARKERS[] = {
    {"pyvenv.cfg", NULL, ENVIRONMENT},
    {"bin", "activate", ENVIRONMENT},
    {"Scripts", "activate.bat", ENVIRONMENT},
    {"conda-meta", NULL, EVERYTHING},
    {"site-packages", NULL, "site-packages"},
    {"CACHEDIR.TAG", NULL, EVERYTHING},
    {"CMakeCache.txt", NULL, EVERYTHING},
    {"meson-private", NULL, EVERYTHING},
    {"maven-status", NULL, EVERYTHING},
    {"pom.xml", NULL, "target"},
    {"Cargo.toml", NULL, "target"},
    {"build.gradle", NULL, "build/ gradle"},
    {"build.gradle.kts", NULL, "build/ gradle"},
    {"nbproject", NULL, "nbproject build/ dist"},
    {"out", "production", "out"},
    {"*.vcxproj", NULL, "x64 ARM64 Debug Release ipch"},
    {"*.sln", NULL, "x64 ARM64 Debug Release ipch"},
    {"*.cbp", NULL, "bin obj"},
    {"tsconfig.json", NULL, "dist build/ out"},
    {"pyproject.toml", NULL, "build/ dist"},
    {"setup.py", NULL, "build/ dist"},
    {"doxygen.css", NULL, EVERYTHING},
    {"allclasses*.html", NULL, JAVADOC},
    {"coverage_html*.js", NULL, EVERYTHING},
    {"lcov-report", NULL, "lcov-report"},
};

/* In a folder with one of these, the tool worked among the sources, so not all in it is made. */
static const char *const PROJECT_MARKERS[] = {"CMakeLists.txt", "pyvenv.cfg", NULL};

/* Sets of paths. Those of whole folders end in a slash, and the top's is empty. */
struct BuildArtifacts {
    GHashTable *made;
    GHashTable *whole_folders;
    GHashTable *project_folders;
};

static GHashTable *new_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

BuildArtifacts *build_artifacts_new(void)
{
    BuildArtifacts *artifacts = g_new(BuildArtifacts, 1);
    *artifacts = (BuildArtifacts){new_set(), new_set(), new_set()};
    return artifacts;
}

void build_artifacts_free(BuildArtifacts *artifacts)
{
    g_hash_table_unref(artifacts->made);
    g_hash_table_unref(artifacts->whole_folders);
    g_hash_table_unref(artifacts->project_folders);
    g_free(artifacts);
}

static void add_made(BuildArtifacts *artifacts, const char *folder, const char *made)
{
    if (strcmp(made, EVERYTHING) == 0) {
        g_hash_table_add(artifacts->whole_folders, g_strdup(folder));
        return;
    }
    g_auto(GStrv) names = g_strsplit(made, " ", -1);
    for (char **name = names; *name; name++) {
        g_hash_table_add(artifacts->made, g_strconcat(folder, *name, NULL));
    }
}

static bool is_marker(size_t marker, const char *name, const char *inner_name)
{
    const char *wanted = MARKERS[marker].name;
    if (MARKERS[marker].inner_name && g_strcmp0(MARKERS[marker].inner_name, inner_name) != 0) {
        return false;
    }
    return strchr(wanted, '*') ? pattern_glob_matches(wanted, name) : strcmp(wanted, name) == 0;
}

void build_artifacts_scan_path(BuildArtifacts *artifacts, const char *path)
{
    /* This bounds the work on an archive of very deep paths, which is refused anyway. */
    enum { MAX_PARTS = 32 };
    g_auto(GStrv) parts = g_strsplit(path, "/", MAX_PARTS);
    g_autoptr(GString) folder = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        for (size_t marker = 0; marker < G_N_ELEMENTS(MARKERS); marker++) {
            if (is_marker(marker, part[0], part[1])) {
                add_made(artifacts, folder->str, MARKERS[marker].made);
            }
        }
        if (g_strv_contains(PROJECT_MARKERS, *part)) {
            g_hash_table_add(artifacts->project_folders, g_strdup(folder->str));
        }
        g_string_append_printf(folder, "%s/", *part);
    }
}

static void scan_entries(BuildArtifacts *artifacts, const char *top, const char *folder, int levels)
{
    g_autofree char *path = g_build_filename(top, folder, NULL);
    bool is_link = *folder && g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    g_auto(GStrv) names = is_link ? NULL : file_list(path, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *inner = g_build_filename(folder, *name, NULL);
        build_artifacts_scan_path(artifacts, inner);
        if (levels > 1) {
            scan_entries(artifacts, top, inner, levels - 1);
        }
    }
}

void build_artifacts_scan_folder(BuildArtifacts *artifacts, const char *top, const char *folder)
{
    scan_entries(artifacts, top, folder, 2);
}

bool build_artifacts_has(const BuildArtifacts *artifacts, const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GString) start = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        if (g_hash_table_contains(artifacts->whole_folders, start->str) &&
            !g_hash_table_contains(artifacts->project_folders, start->str)) {
            return true;
        }
        if (g_hash_table_contains(artifacts->made, g_string_append(start, *part)->str)) {
            return true;
        }
        if (g_hash_table_contains(artifacts->made, g_string_append_c(start, '/')->str) && part[1]) {
            return true;
        }
    }
    return false;
}

bool build_artifacts_has_on_disk(const char *top, const char *path)
{
    g_autoptr(BuildArtifacts) artifacts = build_artifacts_new();
    build_artifacts_scan_folder(artifacts, top, "");
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(path, slash - path);
        build_artifacts_scan_folder(artifacts, top, folder);
    }
    return build_artifacts_has(artifacts, path);
}
