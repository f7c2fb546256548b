#include "engine/unit_tests/java_project.h"

#include "base/file.h"
#include "engine/unit_tests/source_names.h"
#include "language/compile/java.h"

static bool is_java(const BundleFile *file)
{
    return tokens_syntax_of(file->name) == SYNTAX_JAVA;
}

/* A test may load a class by its name in a string, so each word of the text counts. */
static void add_all_words(const Bundle *files, GHashTable *words)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!is_java(file)) {
            continue;
        }
        source_names_add_mentioned(file, words);
        g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_JAVA);
        for (size_t at = 0; at < tokens->count; at++) {
            g_autofree char *text = tokens_string(tokens, at);
            g_auto(GStrv) parts = g_strsplit_set(text ?: "", " ./$", -1);
            for (char **part = parts; *part; part++) {
                g_hash_table_add(words, g_strdup(*part));
            }
        }
    }
}

static gboolean is_in_set(void *name, void *value G_GNUC_UNUSED, void *set)
{
    return g_hash_table_contains(set, name);
}

/* Maps each source that the suite does not expect to the names by which code may reach it. */
static GHashTable *list_unexpected(const UnitSuite *suite, const Bundle *files)
{
    GHashTable *sources =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (is_java(file) && !unit_suite_expects(suite, file->name)) {
            GHashTable *names = source_names_new();
            g_hash_table_add(names, file_stem(file->name));
            source_names_add_defined(file, names);
            g_hash_table_insert(sources, g_strdup(file->name), names);
        }
    }
    return sources;
}

/* Takes the sources that `mentioned` names out of `unused`. Returns whether there were any. */
static bool follow_mentions(const Bundle *files, GHashTable *unused, GHashTable *mentioned)
{
    bool has_found = false;
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        GHashTable *names = g_hash_table_lookup(unused, file->name);
        if (names && g_hash_table_find(names, is_in_set, mentioned)) {
            source_names_add_mentioned(file, mentioned);
            g_hash_table_remove(unused, file->name);
            has_found = true;
        }
    }
    return has_found;
}

void java_project_drop_unused(const UnitSuite *suite, const Bundle *given_files, Bundle *files)
{
    g_autoptr(Bundle) roots = bundle_new();
    for (char **name = suite->expected_files; name && *name; name++) {
        const BundleFile *file = bundle_find(files, *name);
        if (file) {
            bundle_put(roots, file->name, file->content);
        }
    }
    if (roots->len == 0) {
        return;
    }
    g_autoptr(GHashTable) mentioned = source_names_new();
    add_all_words(roots, mentioned);
    add_all_words(suite->files, mentioned);
    add_all_words(given_files, mentioned);
    g_autoptr(GHashTable) unused = list_unexpected(suite, files);
    while (follow_mentions(files, unused, mentioned)) {
    }
    g_autoptr(GList) names = g_hash_table_get_keys(unused);
    for (const GList *name = names; name; name = name->next) {
        bundle_remove(files, name->data);
    }
}

/* "" for the unnamed package, and NULL unless there is just one. */
static char *find_solvers_package(const UnitSuite *suite)
{
    g_autofree char *only = NULL;
    for (char **type = suite->solver_types; type && *type; type++) {
        const char *dot = strrchr(*type, '.');
        g_autofree char *package = g_strndup(*type, dot ? dot - *type : 0);
        if (only && strcmp(only, package) != 0) {
            return NULL;
        }
        g_free(only);
        only = g_steal_pointer(&package);
    }
    return g_steal_pointer(&only);
}

static bool are_all_in_one_other_package(const Bundle *files, const char *package)
{
    g_autoptr(GHashTable) folders = source_names_new();
    for (size_t index = 0; index < files->len; index++) {
        if (is_java(bundle_file(files, index))) {
            g_hash_table_add(folders, java_package_folder(bundle_file(files, index)->content));
        }
    }
    g_autofree char *folder =
        g_strdelimit(g_strconcat(package, *package ? "/" : "", NULL), ".", '/');
    return g_hash_table_size(folders) == 1 && !g_hash_table_contains(folders, folder);
}

/* Each line keeps its number. */
static GBytes *set_package(GBytes *source, const char *package)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(source, SYNTAX_JAVA);
    GString *text = g_string_new(tokens->text);
    size_t end = tokens_find(tokens, (TokenRange){0, tokens->count}, ";");
    size_t start = 0;
    if (tokens_is(tokens, 0, "package")) {
        if (end == tokens->count || tokens_line(tokens, end) != tokens_line(tokens, 0)) {
            return g_string_free_to_bytes(text);
        }
        start = tokens_at(tokens, 0).offset;
        g_string_erase(text, (gssize)start, (gssize)(tokens_at(tokens, end).offset + 1 - start));
    }
    if (*package) {
        g_autofree char *line = g_strdup_printf("package %s; ", package);
        g_string_insert(text, (gssize)start, line);
    }
    return g_string_free_to_bytes(text);
}

void java_project_match_package(const UnitSuite *suite, Bundle *files)
{
    g_autofree char *package = find_solvers_package(suite);
    if (!package || !are_all_in_one_other_package(files, package)) {
        return;
    }
    g_autoptr(Bundle) moved = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (is_java(file)) {
            g_autoptr(GBytes) content = set_package(file->content, package);
            bundle_put(moved, file->name, content);
        }
    }
    bundle_put_all(files, moved);
}
