#include "problem/formats/package_parts.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "language/languages.h"
#include "problem/formats/conversion.h"
#include "problem/formats/judge_yaml/judge_yaml.h"
#include "problem/formats/lone_source.h"

enum { MAX_GRADER_BYTES = 16 * 1024 * 1024 };

/* In the order in which a program is looked for. */
static const struct {
    const char *extension;
    const char *language; /* NULL if graders in it are not supported */
} SOURCES[] = {
    {"cpp", "cpp"},   {"cc", "cpp"}, {"c", "c"},   {"py", "python3"},
    {"java", "java"}, {"rs", NULL},  {"go", NULL}, {"pas", NULL},
};

const Range PACKAGE_POINTS = {0, 1e9, "a number"};

GStrv package_parts_read_lines(const char *path, GError **error)
{
    g_autoptr(GBytes) saved = file_read(path, NODE_MAX_BYTES, error);
    g_autoptr(GBytes) clean = saved ? saved_text_clean_utf8(path, saved, error) : NULL;
    if (!clean) {
        return NULL;
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(clean, NULL) ?: "", g_bytes_get_size(clean));
    return g_strsplit(text, "\n", -1);
}

bool package_parts_read_own_settings(Loading *loading, GError **error)
{
    static const char *const KEYS[] = {
        "time_limit", "memory_limit", "output_limit", "processes", "languages",
        "flags",      "solver",       "testdata",     "reveal",    "banned",
        "required",   "max_timeouts", NULL,
    };
    if (!judge_yaml_load(loading, error)) {
        return false;
    }
    const Node *settings = loading->problem->settings;
    for (size_t index = 0; index < node_length(settings); index++) {
        if (!g_strv_contains(KEYS, node_key(settings, index))) {
            return node_error(node_item(settings, index), error,
                              "%s cannot be set for a %s problem, whose own files decide that",
                              node_key(settings, index), loading->problem->format->name);
        }
    }
    return true;
}

char *package_parts_find_source(const Loading *loading, const char *const *stems)
{
    for (const char *const *stem = stems; *stem; stem++) {
        for (size_t index = 0; index < G_N_ELEMENTS(SOURCES); index++) {
            g_autofree char *name = g_strconcat(*stem, ".", SOURCES[index].extension, NULL);
            g_autofree char *path = loading_path(loading, name);
            if (file_is_regular(path)) {
                return g_steal_pointer(&path);
            }
        }
    }
    return NULL;
}

static Bundle *read_grader(const char *path, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    g_auto(GStrv) parts = lone_source_with_headers(path);
    for (char **part = parts; *part; part++) {
        g_autoptr(GBytes) content = file_read(*part, MAX_GRADER_BYTES, error);
        if (!content) {
            return NULL;
        }
        /* It is the name that makes a Python file the first to run. */
        g_autofree char *name = g_path_get_basename(*part);
        bundle_put(files, g_str_has_suffix(name, ".py") ? "main.py" : name, content);
    }
    return g_steal_pointer(&files);
}

/* The starter's name is the one that a lone source is given. */
static void name_python_module(Problem *problem, const char *module)
{
    g_autofree char *name = g_strconcat(module, ".py", NULL);
    problem->course.starter = problem->course.starter ?: bundle_new();
    if (!bundle_find(problem->course.starter, name)) {
        bundle_put_text(problem->course.starter, name, "");
    }
}

bool package_parts_add_graders(Loading *loading, const char *folder, const char *stem,
                               const char *module, GError **error)
{
    Problem *problem = loading->problem;
    for (size_t index = 0; index < G_N_ELEMENTS(SOURCES); index++) {
        const char *language = SOURCES[index].language;
        g_autofree char *name = g_strconcat(folder, "/", stem, ".", SOURCES[index].extension, NULL);
        g_autofree char *path = loading_path(loading, name);
        if (!language || !file_is_regular(path)) {
            continue;
        }
        Bundle *files = read_grader(path, error);
        if (!files) {
            return false;
        }
        g_hash_table_replace(problem->included, g_strdup(language), files);
        if (strcmp(language, "python3") == 0) {
            name_python_module(problem, module);
        }
    }
    return true;
}

static bool keep_stated_graders(Problem *problem, const Node *stated, GError **error)
{
    g_autoptr(Languages) table = languages_load(error);
    if (!table) {
        return false;
    }
    g_autoptr(GList) graded = text_sorted_keys(problem->included);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (char **name = problem->languages; *name; name++) {
        const Language *language = languages_find(table, *name, NULL);
        const GList *each = graded;
        while (each && !(language && languages_is_named(table, language, each->data))) {
            each = each->next;
        }
        if (!each) {
            return node_error(stated, error, "the problem has no grader in %s", *name);
        }
        g_hash_table_add(wanted, each->data);
    }
    for (const GList *each = graded; each; each = each->next) {
        if (!g_hash_table_contains(wanted, each->data)) {
            g_hash_table_remove(problem->included, each->data);
        }
    }
    return true;
}

bool package_parts_require_graders(Problem *problem, GError **error)
{
    g_autoptr(GList) graded = text_sorted_keys(problem->included);
    if (!graded) {
        return true;
    }
    if (problem->languages && *problem->languages) {
        return keep_stated_graders(problem, node_get(problem->settings, "languages"), error);
    }
    g_autoptr(GStrvBuilder) allowed = g_strv_builder_new();
    for (const GList *each = graded; each; each = each->next) {
        g_strv_builder_add(allowed, each->data);
    }
    g_strfreev(problem->languages);
    problem->languages = g_strv_builder_end(allowed);
    return true;
}

char *package_parts_store(const Loading *loading, GBytes *content, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    bundle_put(files, "test", content);
    g_autofree char *folder = conversion_store(files, loading->problem->folder, error);
    return folder ? g_build_filename(folder, "test", NULL) : NULL;
}

/* Generated tests go in the cache, unless judge.yaml has named a folder for them. */
static bool choose_data_folder(Problem *problem, GError **error)
{
    if (problem->data_folder) {
        return true;
    }
    g_autofree char *place = g_canonicalize_filename(problem->folder, NULL);
    g_autofree char *purpose = g_strconcat(problem->format->name, " tests of ", place, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, purpose, -1);
    problem->data_folder = cache_folder(key);
    if (problem->data_folder) {
        return true;
    }
    return error_input(error,
                       "%s: there is no cache folder to generate its tests in; set XDG_CACHE_HOME",
                       problem->folder);
}

bool package_parts_set_recipe(Loading *loading, Test *test, Recipe *recipe, GError **error)
{
    test->recipe = recipe;
    if (!choose_data_folder(loading->problem, error)) {
        return false;
    }
    if (recipe_makes_input(recipe)) {
        g_free(test->input_path);
        test->input_path = loading_data_path(loading, test->name, ".in");
    }
    g_free(test->answer_path);
    test->answer_path = loading_data_path(loading, test->name, ".ans");
    return true;
}

Example *package_parts_add_accepted(Problem *problem, const char *name, const char *path)
{
    Example *example = example_new(name, path, "accepted");
    Expectation *expectation = example_expect(example);
    expectation->overall = expectation->required = RESULT_AC;
    expectation->permitted = 0;
    expectation->bounds_limit_below = true;
    /* The best outputs that anyone knows may earn only part of the points. */
    if (problem->is_scored && !problem->is_output_only) {
        expectation->least_score = expectation->most_score = problem->root->scoring.max_score;
    }
    g_ptr_array_add(problem->examples, example);
    return example;
}
