#include "problem/formats/judge_yaml/listed_tests.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "problem/formats/judge_yaml/extra_files.h"
#include "problem/formats/judge_yaml/test_settings.h"
#include "problem/formats/test_folder/data_file.h"
#include "problem/formats/test_folder/stored_test.h"

static bool is_glob(const char *key)
{
    return strchr(key, '*') != NULL;
}

static bool gives_text(const Node *entry)
{
    return node_get(entry, "in") || node_get(entry, "ans");
}

bool listed_tests_gives_arguments(const Node *settings)
{
    return node_get(settings, "args") || node_get(settings, "files");
}

/* Whether an entry, which may be NULL, is enough for a test that has no input file. */
static bool makes_test(const Node *entry)
{
    return gives_text(entry) || listed_tests_gives_arguments(entry) || node_get(entry, "code") ||
           node_get(entry, "exit_status") || node_get(entry, "output_files") ||
           output_rule_is_in(entry);
}

bool listed_tests_makes_other(const Loading *loading, size_t index, GHashTable *names)
{
    const char *name = node_key(loading->listed_tests, index);
    const Node *entry = node_item(loading->listed_tests, index);
    if (is_glob(name) || g_hash_table_contains(names, name)) {
        return gives_text(entry);
    }
    return makes_test(entry);
}

/* Without `given`, the text is empty. The bound leaves room for a byte-order mark and CRLF. */
static bool holds_text(const Loading *loading, const char *file, const Node *given)
{
    g_autofree char *path = data_file_path(loading, file);
    g_autoptr(GBytes) text = loading_end_line(given && given->text ? given->text : "");
    g_autoptr(GBytes) content = file_read(path, 2 * g_bytes_get_size(text) + 3, NULL);
    if (!content) {
        return false;
    }
    g_autoptr(GBytes) clean = saved_text_clean(content);
    return g_bytes_equal(clean, text);
}

/*
 * Whether the user's own `file` differs from what judge.yaml gives. Without `given` the judge makes
 * an empty file, so any other content is the user's, even if the checksum list has it.
 */
static bool contradicts(const Loading *loading, const char *file, const Node *given)
{
    bool is_own = given ? data_file_is_by_hand(loading, file) : data_file_is_users(loading, file);
    return is_own && !holds_text(loading, file, given);
}

/* Whether the stored files make the test, and not its entry in judge.yaml. */
static bool is_made_by_files(const Loading *loading, const char *name, const StoredTest *stored)
{
    const Node *entry = node_get(loading->listed_tests, name);
    const Node *input = node_get(entry, "in");
    const Node *answer = node_get(entry, "ans");
    if (input || answer) {
        if (contradicts(loading, stored->input, input)) {
            return true;
        }
        return answer && (stored->output || contradicts(loading, stored->answer, answer));
    }
    if (stored->output) {
        return true;
    }
    if (!makes_test(entry)) {
        return data_file_is_users(loading, stored->input) ||
               data_file_is_users(loading, stored->answer);
    }
    if (data_file_is_by_hand(loading, stored->input) ||
        data_file_is_by_hand(loading, stored->answer)) {
        return true;
    }
    return contradicts(loading, stored->input, NULL);
}

/* The set of the names of the tests that stored files make, borrowed. */
static GHashTable *list_made_by_files(const Loading *loading)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter each;
    void *name = NULL;
    void *stored = NULL;
    g_hash_table_iter_init(&each, loading->stored);
    while (g_hash_table_iter_next(&each, &name, &stored)) {
        if (is_made_by_files(loading, name, stored)) {
            g_hash_table_add(names, name);
        }
    }
    return names;
}

static bool fail_no_such_test(const Node *key, GHashTable *known, GError **error)
{
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(known, NULL);
    const char *nearest = text_nearest(key->text, names);
    g_autofree char *suggestion = nearest ? g_strdup_printf(" (did you mean %s?)", nearest) : NULL;
    return node_error(key, error,
                      "there is no test %s%s, and this entry has no in, args or files "
                      "to make one of",
                      key->text, suggestion ?: "");
}

static bool add_test(Loading *loading, const Node *key, const Node *entry, size_t place,
                     GError **error)
{
    Test *test = loading_add_test(loading, key->text);
    test->listed_place = place;
    Recipe *recipe = recipe_new("%s:%d", key->file, key->line);
    test->recipe = recipe;
    recipe->input = g_bytes_new(NULL, 0);
    /* The judge never makes a NAME.out, so one beside the test is the answer that is meant. */
    const StoredTest *stored = g_hash_table_lookup(loading->stored, test->name);
    if (stored && stored->output && !data_file_is_by_hand(loading, stored->answer)) {
        g_free(test->answer_path);
        test->answer_path = data_file_path(loading, stored->output);
        recipe->keeps_answer = true;
    }
    return loading_read_content(entry, "in", &recipe->input, error) &&
           loading_read_content(entry, "ans", &recipe->answer, error);
}

static bool read_entry(Loading *loading, size_t index, GHashTable *made_by_files, GError **error)
{
    const Node *key = loading->listed_tests->keys->pdata[index];
    const Node *entry = node_item(loading->listed_tests, index);
    const char *name = node_key(loading->listed_tests, index);
    if (entry->kind != NODE_MAP) {
        return node_mismatch(entry, name, "a map of \"key: value\"", error);
    }
    if (!setting_check_keys(entry, TEST_SETTINGS_KEYS, error)) {
        return false;
    }
    if (is_glob(name)) {
        if (gives_text(entry)) {
            return node_error(key, error, "%s is a pattern, so it cannot have in or ans", name);
        }
        g_ptr_array_add(loading->listed_globs, (char *)name);
        return true;
    }
    /* A unit test's name may be any text, and the unit tests are not known yet. */
    if (loading->problem->suite.files && !makes_test(entry)) {
        return true;
    }
    if (!extra_files_check_name(key, "a test", name, error)) {
        return false;
    }
    if (g_hash_table_contains(made_by_files, name) || g_hash_table_contains(loading->tests, name)) {
        if (gives_text(entry)) {
            return node_error(key, error,
                              "%s has its own files, which differ from what in and ans give here; "
                              "remove the files or those keys",
                              name);
        }
        return true;
    }
    if (!makes_test(entry)) {
        return fail_no_such_test(key, made_by_files, error);
    }
    return add_test(loading, key, entry, index + 1, error);
}

bool listed_tests_add(Loading *loading, GError **error)
{
    g_autoptr(GHashTable) made_by_files = list_made_by_files(loading);
    for (size_t index = 0; index < node_length(loading->listed_tests); index++) {
        if (!read_entry(loading, index, made_by_files, error)) {
            return false;
        }
    }
    return true;
}

bool listed_tests_check_all_exist(const Loading *loading, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < loading->problem->tests->len; index++) {
        const Test *test = problem_test(loading->problem, index);
        g_hash_table_add(names, test->name);
        g_hash_table_add(names, test->unit.id ?: test->name);
    }
    for (size_t index = 0; index < node_length(loading->listed_tests); index++) {
        const Node *key = loading->listed_tests->keys->pdata[index];
        if (!is_glob(key->text) && !g_hash_table_contains(names, key->text)) {
            return fail_no_such_test(key, names, error);
        }
    }
    return true;
}

static void add_given_path(const Loading *loading, const Node *item, GHashTable *paths)
{
    if (item && item->text) {
        g_autofree char *path = g_build_filename(loading->problem->folder, item->text, NULL);
        g_hash_table_add(paths, g_canonicalize_filename(path, NULL));
    }
}

static void add_given_paths(const Loading *loading, const Node *settings, GHashTable *paths)
{
    const Node *files = node_get(settings, "files");
    add_given_path(loading, files, paths);
    for (size_t item = 0; item < node_length(files) && files->kind == NODE_LIST; item++) {
        add_given_path(loading, node_item(files, item), paths);
    }
}

GHashTable *listed_tests_given_paths(const Loading *loading)
{
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < node_length(loading->listed_tests); index++) {
        add_given_paths(loading, node_item(loading->listed_tests, index), paths);
    }
    g_autoptr(GList) names = g_hash_table_get_keys(loading->stored);
    for (const GList *name = names; name; name = name->next) {
        const StoredTest *stored = g_hash_table_lookup(loading->stored, name->data);
        if (!data_file_is_by_hand(loading, stored->input)) {
            g_autofree char *path = loading_data_path(loading, name->data, ".yaml");
            g_autoptr(Node) own = node_read_map(path, NULL);
            add_given_paths(loading, own, paths);
        }
    }
    return paths;
}

void listed_tests_warn_of_unused_patterns(const Loading *loading)
{
    Problem *problem = loading->problem;
    for (size_t index = 0; index < node_length(loading->listed_tests); index++) {
        const Node *key = loading->listed_tests->keys->pdata[index];
        bool used = !is_glob(key->text);
        for (size_t test = 0; test < problem->tests->len && !used; test++) {
            used = pattern_glob_matches(key->text, problem_test(problem, test)->name);
        }
        if (!used) {
            problem_warn(problem, "%s:%d: \"%s\" matches no test", key->file, key->line, key->text);
        }
    }
}
