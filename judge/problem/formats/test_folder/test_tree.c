#include "problem/formats/test_folder/test_tree.h"

#include "base/file.h"
#include "base/text.h"
#include "base/yaml/settings_name.h"
#include "problem/formats/judge_yaml/listed_tests.h"
#include "problem/formats/judge_yaml/test_points.h"
#include "problem/formats/judge_yaml/test_settings.h"
#include "problem/formats/kattis/group_scoring.h"

static const char *const GROUP_KEYS[] = {
    "scoring",
    "max_score",
    "score_aggregation",
    "require_pass",
    "args",
    "input_validator_args",
    "output_validator_args",
    "static_validation_score",
    "static_validator_args",
    "input_visualizer_args",
    "output_visualizer_args",
    "full_feedback",
    "on_reject",
    "grading",
    "grader_flags",
    "input_validator_flags",
    "output_validator_flags",
    "accept_score",
    "reject_score",
    "range",
    NULL,
};

/* The tests that are not yet in the tree, the next one last. */
typedef struct {
    Loading *loading;
    GPtrArray *waiting;
} TreeBuilder;

/* Sorts folder by folder. Within one, the tests that judge.yaml lists keep the order it gives. */
static char *sorting_key(const Test *test)
{
    GString *key = g_string_new(test->name);
    const char *slash = strrchr(test->name, '/');
    if (test->listed_place) {
        g_autofree char *place = g_strdup_printf("~%09zu", test->listed_place);
        g_string_insert(key, slash ? slash + 1 - test->name : 0, place);
    }
    return g_strdelimit(g_string_free(key, FALSE), "/", '\1');
}

typedef struct {
    char *key;
    Test *test;
} KeyedTest;

static int compare_backwards(const void *a, const void *b, void *natural)
{
    const char *first = ((const KeyedTest *)b)->key;
    const char *second = ((const KeyedTest *)a)->key;
    return natural ? text_compare_natural(first, second) : strcmp(first, second);
}

/* Takes the tests out of `loading`, the first one last. */
static GPtrArray *take_sorted(Loading *loading)
{
    g_autoptr(GList) tests = g_hash_table_get_values(loading->tests);
    g_hash_table_steal_all(loading->tests);
    g_autoptr(GArray) keyed = g_array_new(FALSE, FALSE, sizeof(KeyedTest));
    for (const GList *test = tests; test; test = test->next) {
        KeyedTest item = {sorting_key(test->data), test->data};
        g_array_append_val(keyed, item);
    }
    g_array_sort_with_data(keyed, compare_backwards,
                           GINT_TO_POINTER(loading->problem->format->sorts_tests_naturally));
    GPtrArray *sorted = g_ptr_array_new_with_free_func((GDestroyNotify)test_free);
    for (size_t index = 0; index < keyed->len; index++) {
        g_ptr_array_add(sorted, g_array_index(keyed, KeyedTest, index).test);
        g_free(g_array_index(keyed, KeyedTest, index).key);
    }
    return sorted;
}

static bool read_folder_settings(Loading *loading, const char *folder, const Node **settings,
                                 GError **error)
{
    static const char *const NAMES[] = {"test_group.yaml", "testdata.yaml"};
    *settings = g_hash_table_lookup(loading->group_settings, folder);
    for (size_t index = 0; index < G_N_ELEMENTS(NAMES) && !*settings; index++) {
        g_autofree char *path =
            g_build_filename(loading->problem->data_folder, folder, NAMES[index], NULL);
        if (file_is_regular(path)) {
            *settings = problem_load_document(loading->problem, path, error);
            if (!*settings) {
                return false;
            }
        }
    }
    for (size_t index = 0; index < G_N_ELEMENTS(NAMES) && !*settings; index++) {
        g_autofree char *path =
            g_build_filename(loading->problem->data_folder, folder, NAMES[index], NULL);
        if (!settings_name_check(path, error)) {
            return false;
        }
    }
    loading_warn_of_keys(loading, *settings, GROUP_KEYS);
    return true;
}

static bool place_test(TreeBuilder *builder, Group *group, const SettingsScope *scope,
                       GError **error)
{
    Test *test = g_ptr_array_steal_index(builder->waiting, builder->waiting->len - 1);
    problem_add_test(builder->loading->problem, group, test);
    return test_settings_read(builder->loading, test, scope, error);
}

/* In 2025-09, a folder below `secret` is a group only if it has settings. */
static bool is_group(const Loading *loading, const char *folder, const Node *settings)
{
    if (loading->group_rules == GROUP_RULES_2025) {
        return !strchr(folder, '/') || (settings && g_str_has_prefix(folder, "secret/"));
    }
    return true;
}

/* What follows `folder` in the next test's name, or NULL if that test lies elsewhere. */
static const char *next_within(const TreeBuilder *builder, const char *folder)
{
    if (builder->waiting->len == 0) {
        return NULL;
    }
    const char *name = ((const Test *)builder->waiting->pdata[builder->waiting->len - 1])->name;
    size_t length = strlen(folder);
    if (length == 0) {
        return name;
    }
    if (strncmp(name, folder, length) != 0 || name[length] != '/') {
        return NULL;
    }
    return name + length + 1;
}

static bool place_folder(TreeBuilder *builder, const char *folder, Group *parent,
                         const SettingsScope *outer, GError **error)
{
    Loading *loading = builder->loading;
    SettingsScope scope = {.outer = outer};
    if (!read_folder_settings(loading, folder, &scope.settings, error)) {
        return false;
    }
    Group *group = parent ? parent : loading->problem->root;
    if (parent && is_group(loading, folder, scope.settings)) {
        group = problem_add_group(loading->problem, parent, folder);
    }
    for (const char *rest = next_within(builder, folder); rest;
         rest = next_within(builder, folder)) {
        const char *slash = strchr(rest, '/');
        if (!slash) {
            if (!place_test(builder, group, &scope, error)) {
                return false;
            }
            continue;
        }
        g_autofree char *part = g_strndup(rest, slash - rest);
        g_autofree char *inner = g_build_filename(folder, part, NULL);
        if (!place_folder(builder, inner, group, &scope, error)) {
            return false;
        }
    }
    if (group == parent) {
        return true; /* the folder is no group, and its tests have joined the one around it */
    }
    return group_scoring_read(loading, group, &scope, error);
}

/* Packages written while 2025-09 was a draft have its header over legacy's settings. */
bool test_tree_choose_rules(Loading *loading, GError **error)
{
    static const char *const LEGACY_KEYS[] = {"on_reject", "grader_flags", "accept_score", "range"};
    if (loading->group_rules != GROUP_RULES_2025) {
        return true;
    }
    g_autoptr(GList) names = text_sorted_keys(loading->tests);
    g_autofree char *last_folder = g_path_get_dirname(g_list_last(names)->data);
    const char *const folders[] = {"", "secret", last_folder};
    for (size_t folder = 0; folder < G_N_ELEMENTS(folders); folder++) {
        const Node *settings = NULL;
        if (!read_folder_settings(loading, folders[folder], &settings, error)) {
            return false;
        }
        for (size_t key = 0; key < G_N_ELEMENTS(LEGACY_KEYS); key++) {
            if (node_get(settings, LEGACY_KEYS[key]) && loading->group_rules == GROUP_RULES_2025) {
                loading->group_rules = GROUP_RULES_LEGACY;
                problem_warn(loading->problem,
                             "%s: has the legacy format's settings, so its rules are used",
                             settings->file);
            }
        }
    }
    return true;
}

bool test_tree_build(Loading *loading, GError **error)
{
    g_autoptr(GPtrArray) waiting = take_sorted(loading);
    TreeBuilder builder = {loading, waiting};
    if (!place_folder(&builder, "", NULL, NULL, error)) {
        return false;
    }
    if (loading->problem->suite.files) {
        return true; /* unit_tests_add_listed does the rest */
    }
    listed_tests_warn_of_unused_patterns(loading);
    return test_points_apply(loading, error);
}
