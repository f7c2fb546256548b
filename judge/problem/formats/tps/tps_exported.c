#include "problem/formats/tps/tps_exported.h"

#include "base/file.h"
#include "problem/formats/named_files.h"
#include "problem/formats/package_parts.h"
#include "problem/formats/subtasks.h"

/* `added` maps a test's name to the first Test that has it. */
static bool add_test(Loading *loading, Group *subtask, const char *name, double points,
                     GHashTable *added, GError **error)
{
    Problem *problem = loading->problem;
    if (problem->tests->len == PACKAGE_MAX_TESTS) {
        return error_input(error, "%s: has more than the limit of %d tests", problem->folder,
                           PACKAGE_MAX_TESTS);
    }
    const Test *earlier = g_hash_table_lookup(added, name);
    if (earlier) {
        subtasks_add_test(problem, subtask, subtasks_repeat_test(subtask, name, earlier), points);
        return true;
    }
    g_autofree char *stem = loading_path(loading, "tests");
    Test *test = subtasks_new_test(subtask, name);
    test->input_path = g_strconcat(stem, "/", name, ".in", NULL);
    test->answer_path = g_strconcat(stem, "/", name, ".out", NULL);
    test->is_sample = points == 0 && g_str_has_suffix(subtask->name, "-samples");
    subtasks_add_test(problem, subtask, test, points);
    g_hash_table_insert(added, g_strdup(name), test);
    if (!file_is_regular(test->input_path) || !file_is_regular(test->answer_path)) {
        return error_input(error, "%s/%s: needs both a .in and a .out", stem, name);
    }
    return true;
}

static bool add_subtask(Loading *loading, const char *path, GHashTable *added, GError **error)
{
    const Node *settings = problem_read_document(loading->problem, path, error);
    double points = 0;
    g_auto(GStrv) names = NULL;
    if (!settings || !setting_number(settings, "score", PACKAGE_POINTS, &points, error) ||
        !setting_words(settings, "testcases", &names, error)) {
        return false;
    }
    if (!node_get(settings, "score") || !names || !*names) {
        return node_error(settings, error, "a subtask needs a score and some testcases");
    }
    g_autofree char *stem = file_stem(path);
    Group *subtask = subtasks_add(loading->problem, stem, SCORE_MIN);
    for (char **name = names; *name; name++) {
        if (!named_files_is_valid(*name)) {
            return node_error(settings, error, "a test cannot be called \"%.40s\"", *name);
        }
        if (!add_test(loading, subtask, *name, points, added, error)) {
            return false;
        }
    }
    return true;
}

/* Without subtasks, the tests share 100 points. */
static bool add_all_tests(Loading *loading, GHashTable *added, GError **error)
{
    g_autofree char *folder = loading_path(loading, "tests");
    g_auto(GStrv) names = file_list(folder, NULL);
    g_autoptr(GPtrArray) stems = g_ptr_array_new_with_free_func(g_free);
    for (char **name = names; name && *name; name++) {
        if (g_str_has_suffix(*name, ".in")) {
            g_ptr_array_add(stems, file_stem(*name));
        }
    }
    Group *all = subtasks_add(loading->problem, "", SCORE_SUM);
    all->is_subtask = false;
    for (size_t index = 0; index < stems->len; index++) {
        if (!add_test(loading, all, stems->pdata[index], PASS_FAIL_SCORE / stems->len, added,
                      error)) {
            return false;
        }
    }
    return stems->len > 0 || error_input(error, "%s: has no tests", folder);
}

/* They are filed by their verdicts, of which only the right ones say what the score is. */
static void add_examples(Loading *loading)
{
    static const char *const RIGHT[] = {"model_solution", "correct"};
    Problem *problem = loading->problem;
    problem->examples_folder = loading_path(loading, "solutions");
    for (size_t index = 0; index < G_N_ELEMENTS(RIGHT); index++) {
        g_autofree char *folder = g_build_filename(problem->examples_folder, RIGHT[index], NULL);
        g_auto(GStrv) names = file_list(folder, NULL);
        for (char **name = names; name && *name; name++) {
            g_autofree char *shown = g_build_filename(RIGHT[index], *name, NULL);
            g_autofree char *path = g_build_filename(folder, *name, NULL);
            package_parts_add_accepted(problem, shown, path);
        }
    }
}

bool tps_exported_load(Loading *loading, GError **error)
{
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *folder = loading_path(loading, "subtasks");
    g_auto(GStrv) names = file_list(folder, NULL);
    subtasks_begin(loading->problem);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!add_subtask(loading, path, added, error)) {
            return false;
        }
    }
    if (loading->problem->tests->len == 0 && !add_all_tests(loading, added, error)) {
        return false;
    }
    add_examples(loading);
    return true;
}
