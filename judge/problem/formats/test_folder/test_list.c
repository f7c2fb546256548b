#include "problem/formats/test_folder/test_list.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "base/yaml/settings_name.h"
#include "problem/formats/judge_yaml/listed_tests.h"
#include "problem/formats/judge_yaml/random_tests.h"
#include "problem/formats/kattis/generators_yaml.h"
#include "problem/formats/test_folder/data_file.h"
#include "problem/formats/test_folder/data_scan.h"
#include "problem/formats/test_folder/missed_tests.h"
#include "problem/formats/test_folder/stored_test.h"
#include "problem/formats/test_folder/test_file_names.h"
#include "problem/formats/test_folder/test_layout.h"

static gboolean is_secret_input(void *name, void *stored, void *context G_GNUC_UNUSED)
{
    return g_str_has_prefix(name, "secret/") && ((StoredTest *)stored)->input;
}

static bool uses_generators_yaml(const Loading *loading)
{
    if (!loading->problem->format->has_generators_yaml || !generators_yaml_exists(loading)) {
        return false;
    }
    bool generated_here = g_hash_table_size(loading->generated->entries) > 0 ||
                          g_hash_table_size(loading->generated->checksums) > 0;
    if (loading->wants_recipes || loading->has_own_settings || generated_here) {
        return true;
    }
    /*
     * A package that another tool has generated is complete, and its generators are only a
     * record.
     */
    return !g_hash_table_find(loading->stored, is_secret_input, NULL);
}

static void set_path(const Loading *loading, char **path, const char *file)
{
    g_free(*path);
    *path = data_file_path(loading, file);
}

/* A test that only gives arguments or files needs no .in file. */
static bool needs_no_input(const Loading *loading, const char *name)
{
    if (!loading->problem->format->has_free_test_layout && !loading->has_own_settings) {
        return false;
    }
    return node_get(loading->listed_tests, name) ||
           stored_test_has_settings_or_files(loading, name);
}

/* Its input is made, as an empty file. */
static void add_without_input(Loading *loading, const char *name, const char *answer)
{
    Test *test = loading_add_test(loading, name);
    set_path(loading, &test->answer_path, answer);
    test->recipe = recipe_new("%s", test->answer_path);
    test->recipe->input = g_bytes_new(NULL, 0);
    test->recipe->keeps_answer = true;
}

/* What the judge once generated, and no recipe asks for now, is no longer a test. */
static bool is_left_over(const Loading *loading, const char *input)
{
    return generated_record_owns(loading->generated, input) &&
           generated_record_examine(loading->generated, input, NULL) == FILE_STALE;
}

/* A NAME.in that another test has among its `files` is no test, unless something else says so. */
static bool is_only_given(const Loading *loading, const char *name, const StoredTest *stored)
{
    if (data_file_is_users(loading, stored->answer) || stored->output ||
        node_get(loading->listed_tests, name)) {
        return false;
    }
    return data_file_is_given(loading, stored->input);
}

static void add_with_input(Loading *loading, const char *name, const StoredTest *stored)
{
    const char *answer = stored_test_own_answer(loading, stored);
    Test *test = loading_add_test(loading, name);
    set_path(loading, &test->input_path, stored->input);
    if (answer) {
        set_path(loading, &test->answer_path, answer);
    } else if (!stored->answer && problem_has_rounds(loading->problem)) {
        g_clear_pointer(&test->answer_path, g_free);
    } else {
        test->recipe = recipe_new("%s", test->input_path);
    }
}

/* In a package, NAME.out is what the statement shows, and need not be the answer. */
static void warn_of_second_answer(const Loading *loading, const StoredTest *stored)
{
    if (!loading->problem->format->out_file_is_answer || !stored->output ||
        stored_test_own_answer(loading, stored) == stored->output) {
        return;
    }
    g_autofree char *answer = data_file_path(loading, stored->answer);
    g_autofree char *output = data_file_path(loading, stored->output);
    g_autofree char *answer_digest = digest_file(answer, NULL);
    g_autofree char *output_digest = digest_file(output, NULL);
    if (g_strcmp0(answer_digest, output_digest) != 0) {
        problem_warn(loading->problem, "%s: differs from %s, which is the answer; remove one",
                     output, stored->answer);
    }
}

static void warn_of_former_test(const Loading *loading, const StoredTest *stored)
{
    if (loading->listed_tests && data_file_is_checked_out(loading, stored->input)) {
        g_autofree char *path = data_file_path(loading, stored->input);
        problem_warn(loading->problem,
                     "%s: is in " CHECKSUM_FILE ", but nothing makes it now, so it is judged as a "
                     "test of yours; remove it if the test is gone",
                     path);
    }
}

static void add_stored(Loading *loading, const char *name)
{
    const StoredTest *stored = g_hash_table_lookup(loading->stored, name);
    const char *answer = stored->answer ?: stored->output;
    if (!data_file_is_users(loading, stored->input) && data_file_is_users(loading, answer) &&
        needs_no_input(loading, name)) {
        add_without_input(loading, name, answer);
        return;
    }
    warn_of_second_answer(loading, stored);
    warn_of_former_test(loading, stored);
    if (stored->input && !is_left_over(loading, stored->input) &&
        !is_only_given(loading, name, stored)) {
        add_with_input(loading, name, stored);
    }
}

static void add_owner(GHashTable *owners, const char *file, char *name)
{
    g_autoptr(TestFile) parsed = file ? test_file_new(file) : NULL;
    if (parsed) {
        g_hash_table_insert(owners, g_strdup(parsed->readings[READING_EXTENSION].name), name);
    }
}

/* From each name that a NAME.yaml might be given, such as "out/1", to that of its test. */
static GHashTable *list_owners(const Loading *loading)
{
    GHashTable *owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) names = g_hash_table_get_keys(loading->tests);
    for (const GList *name = names; name; name = name->next) {
        const StoredTest *stored = g_hash_table_lookup(loading->stored, name->data);
        if (stored && stored->input && !stored_test_find(loading, stored->input)) {
            add_owner(owners, stored->input, name->data);
        }
        if (stored) {
            add_owner(owners, stored->output, name->data);
        }
    }
    for (const GList *name = names; name; name = name->next) {
        g_hash_table_insert(owners, g_strdup(name->data), name->data);
    }
    return owners;
}

/* A test's NAME.yaml, like any settings file, must not be ignored for a slip in its name. */
static bool check_settings_names(const Loading *loading, GError **error)
{
    g_autoptr(GHashTable) owners = list_owners(loading);
    for (size_t index = 0; index < loading->data_files->len; index++) {
        const char *file = loading->data_files->pdata[index];
        g_autofree char *stem = settings_name_yaml_stem(file);
        const char *name = stem ? g_hash_table_lookup(owners, stem) : NULL;
        if (!name) {
            continue;
        }
        const StoredTest *stored = g_hash_table_lookup(loading->stored, name);
        if (stored &&
            (g_strcmp0(stored->input, file) == 0 || g_strcmp0(stored->output, file) == 0)) {
            continue;
        }
        g_autofree char *path = data_file_path(loading, file);
        g_autofree char *wanted = loading_data_path(loading, name, ".yaml");
        if (strcmp(path, wanted) != 0 && !data_file_is_given(loading, file) &&
            !settings_name_check_stray(path, wanted, error)) {
            return false;
        }
    }
    return true;
}

static bool fail_without_tests(const Problem *problem, GError **error)
{
    const char *rest = " under sample/ or secret/";
    if (problem->format->has_free_test_layout) {
        rest = " or NAME.out, no pair such as input1.txt and output1.txt, and no problem.yaml";
    }
    return error_input(error, "%s: there are no tests: no NAME.in with its NAME.ans%s",
                       problem->data_folder, rest);
}

bool test_list_load(Loading *loading, GError **error)
{
    if (!generators_yaml_check_name(loading, error) || !data_scan_run(loading, error)) {
        return false;
    }
    loading->given_paths = listed_tests_given_paths(loading);
    if (!test_layout_add_stored(loading, error)) {
        return false;
    }
    if (uses_generators_yaml(loading) && !generators_yaml_load(loading, error)) {
        return false;
    }
    if (!listed_tests_add(loading, error)) {
        return false;
    }
    random_tests_add(loading);
    g_autoptr(GList) names = text_sorted_keys(loading->stored);
    for (const GList *name = names; name; name = name->next) {
        if (!g_hash_table_contains(loading->tests, name->data)) {
            add_stored(loading, name->data);
        }
    }
    if (loading->problem->format->has_per_test_settings && !check_settings_names(loading, error)) {
        return false;
    }
    missed_tests_warn(loading);
    if (g_hash_table_size(loading->tests) == 0 && !loading->problem->suite.files) {
        return fail_without_tests(loading->problem, error);
    }
    return true;
}
