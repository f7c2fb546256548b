#include "base/tool_files.h"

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
 * The folder that holds a mark, of one or two names, has what the tool made. A package's
 * "build" script is no build folder, hence the slash.
 */
static const struct {
    const char *name;
    const char *inner_name;
    const char *made;
} MARKS[] = {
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

/* Where one of these is, the tool worked among the sources, and the folder is not wholly its own.
 */
static const char *const PROJECT_MARKS[] = {"CMakeLists.txt", "pyvenv.cfg", NULL};

/* Sets of paths. Those of whole folders end in a slash, and the top's is empty. */
struct ToolFiles {
    GHashTable *made;
    GHashTable *whole_folders;
    GHashTable *project_folders;
};

static GHashTable *new_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

ToolFiles *tool_files_new(void)
{
    ToolFiles *tools = g_new(ToolFiles, 1);
    *tools = (ToolFiles){new_set(), new_set(), new_set()};
    return tools;
}

void tool_files_free(ToolFiles *tools)
{
    g_hash_table_unref(tools->made);
    g_hash_table_unref(tools->whole_folders);
    g_hash_table_unref(tools->project_folders);
    g_free(tools);
}

static void add_made(ToolFiles *tools, const char *folder, const char *made)
{
    if (strcmp(made, EVERYTHING) == 0) {
        g_hash_table_add(tools->whole_folders, g_strdup(folder));
        return;
    }
    g_auto(GStrv) names = g_strsplit(made, " ", -1);
    for (char **name = names; *name; name++) {
        g_hash_table_add(tools->made, g_strconcat(folder, *name, NULL));
    }
}

static bool is_mark(size_t mark, const char *name, const char *inner_name)
{
    const char *wanted = MARKS[mark].name;
    if (MARKS[mark].inner_name && g_strcmp0(MARKS[mark].inner_name, inner_name) != 0) {
        return false;
    }
    return strchr(wanted, '*') ? pattern_glob_matches(wanted, name) : strcmp(wanted, name) == 0;
}

void tool_files_note(ToolFiles *tools, const char *path)
{
    /* This bounds the work on an archive of very deep paths, which is refused anyway. */
    enum { MAX_PARTS = 32 };
    g_auto(GStrv) parts = g_strsplit(path, "/", MAX_PARTS);
    g_autoptr(GString) folder = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        for (size_t mark = 0; mark < G_N_ELEMENTS(MARKS); mark++) {
            if (is_mark(mark, part[0], part[1])) {
                add_made(tools, folder->str, MARKS[mark].made);
            }
        }
        if (g_strv_contains(PROJECT_MARKS, *part)) {
            g_hash_table_add(tools->project_folders, g_strdup(folder->str));
        }
        g_string_append_printf(folder, "%s/", *part);
    }
}

static void note_entries(ToolFiles *tools, const char *top, const char *folder, int levels)
{
    g_autofree char *path = g_build_filename(top, folder, NULL);
    bool is_link = *folder && g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    g_auto(GStrv) names = is_link ? NULL : file_list(path, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *inner = g_build_filename(folder, *name, NULL);
        tool_files_note(tools, inner);
        if (levels > 1) {
            note_entries(tools, top, inner, levels - 1);
        }
    }
}

void tool_files_note_folder(ToolFiles *tools, const char *top, const char *folder)
{
    note_entries(tools, top, folder, 2);
}

bool tool_files_has(const ToolFiles *tools, const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GString) start = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        if (g_hash_table_contains(tools->whole_folders, start->str) &&
            !g_hash_table_contains(tools->project_folders, start->str)) {
            return true;
        }
        if (g_hash_table_contains(tools->made, g_string_append(start, *part)->str)) {
            return true;
        }
        if (g_hash_table_contains(tools->made, g_string_append_c(start, '/')->str) && part[1]) {
            return true;
        }
    }
    return false;
}

bool tool_files_has_on_disk(const char *top, const char *path)
{
    g_autoptr(ToolFiles) tools = tool_files_new();
    tool_files_note_folder(tools, top, "");
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(path, slash - path);
        tool_files_note_folder(tools, top, folder);
    }
    return tool_files_has(tools, path);
}
