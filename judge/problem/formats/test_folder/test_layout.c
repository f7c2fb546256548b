/*
 * NAME.in and the tests that judge.yaml makes come first. Only a plain problem with none of them
 * takes its inputs from other names, and then from names of one shape: any other pair of files may
 * as well be an example, a draft or a student's.
 */
#include "problem/formats/test_folder/test_layout.h"

#include "base/file.h"
#include "problem/formats/judge_yaml/listed_tests.h"
#include "problem/formats/test_folder/data_file.h"
#include "problem/formats/test_folder/data_scan.h"
#include "problem/formats/test_folder/stored_test.h"
#include "problem/formats/test_folder/test_pairs.h"

#define ONLY_TEST "test"

typedef struct {
    Loading *loading;
    GArray *pairs;         /* of TestPair */
    const TestPair *model; /* the one that the others must be named like; NULL if none is taken */

    /* Of the tests that are made or have the usual names. */
    bool has_usual_tests;
    bool has_usual_secret_input;
    GHashTable *secret_places; /* the set of the folders of those that are not samples */
} TestLayout;

static const TestPair *pair_at(const TestLayout *layout, size_t index)
{
    return &g_array_index(layout->pairs, TestPair, index);
}

static bool is_usual_input(const char *file)
{
    return g_ascii_strcasecmp(file_extension(file), "in") == 0;
}

/* Whether the usual names already say what the file is. */
static bool is_settled(const Loading *loading, const char *file)
{
    const StoredTest *stored = stored_test_find(loading, file);
    if (!stored) {
        return stored_test_is_settings_file(loading, file);
    }
    if (!loading->problem->format->has_free_test_layout || !data_file_is_users(loading, file)) {
        return true;
    }
    const char *answer = stored_test_own_answer(loading, stored);
    if (g_strcmp0(file, stored->answer) == 0 && answer != stored->answer) {
        return true;
    }
    return data_file_is_users(loading, stored->input) &&
           (answer || problem_has_rounds(loading->problem));
}

/* Of TestFile. */
static GPtrArray *list_unsettled(const Loading *loading)
{
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)test_file_free);
    for (size_t index = 0; index < loading->data_files->len; index++) {
        const char *path = loading->data_files->pdata[index];
        if (is_settled(loading, path) || data_scan_is_in_other_folder(path)) {
            continue;
        }
        g_autoptr(TestFile) file = test_file_new(path);
        if (file && !data_file_is_given(loading, path) && !data_file_is_program(loading, path)) {
            g_ptr_array_add(files, g_steal_pointer(&file));
        }
    }
    return files;
}

static void add_usual_test(TestLayout *layout, const char *name)
{
    g_autofree char *input = g_strconcat(name, ".in", NULL);
    layout->has_usual_tests = true;
    if (!loading_is_sample(name)) {
        g_autoptr(TestFile) file = test_file_new(input);
        g_hash_table_add(layout->secret_places, test_file_place(file));
    }
}

/* `claimed` is the set of the names and the answers of the pairs. */
static void collect_stored(TestLayout *layout, GHashTable *claimed)
{
    const Loading *loading = layout->loading;
    GHashTableIter each;
    void *name = NULL;
    void *value = NULL;
    g_hash_table_iter_init(&each, loading->stored);
    while (g_hash_table_iter_next(&each, &name, &value)) {
        const StoredTest *stored = value;
        const char *answer = stored_test_own_answer(loading, stored);
        if (data_file_is_by_hand(loading, stored->input)) {
            if (!data_file_is_given(loading, stored->input)) {
                add_usual_test(layout, name);
                layout->has_usual_secret_input |= !loading_is_sample(name);
            }
        } else if (answer && !g_hash_table_contains(claimed, answer) &&
                   stored_test_has_settings_or_files(loading, name)) {
            add_usual_test(layout, name);
        }
    }
}

static void collect_usual_tests(TestLayout *layout)
{
    const Loading *loading = layout->loading;
    g_autoptr(GHashTable) claimed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < layout->pairs->len; index++) {
        const TestPair *pair = pair_at(layout, index);
        g_hash_table_add(claimed, (char *)(*pair->name ? pair->name : ONLY_TEST));
        if (pair->answer) {
            g_hash_table_add(claimed, pair->answer->path);
        }
    }
    collect_stored(layout, claimed);
    for (size_t index = 0; index < node_length(loading->listed_tests); index++) {
        if (listed_tests_makes_other(loading, index, claimed)) {
            add_usual_test(layout, node_key(loading->listed_tests, index));
        }
    }
    if (loading->problem->description || !loading->problem->format->has_free_test_layout) {
        add_usual_test(layout, ONLY_TEST);
    }
}

/* The first pair of the best kind: plainly a secret test, or else secret, or else a sample. */
static const TestPair *choose_model(const TestLayout *layout)
{
    const TestPair *model = NULL;
    int best_rank = -1;
    for (size_t index = 0; index < layout->pairs->len; index++) {
        const TestPair *pair = pair_at(layout, index);
        int rank = 0;
        if (!loading_is_sample(pair->name)) {
            rank = test_pair_is_plainly_test(pair) ? 2 : 1;
        }
        if (rank > best_rank) {
            model = pair;
            best_rank = rank;
        }
    }
    return model;
}

static bool fail_with_two(const Loading *loading, const char *first, const char *second,
                          TestRole role, const char *name, GError **error)
{
    return error_input(error, "%s: both %s and %s could be the %s of the test %s; remove one",
                       loading->problem->data_folder, first, second,
                       role == ROLE_INPUT ? "input" : "answer", name);
}

static bool fail_with_name(const Loading *loading, const TestPair *pair, GError **error)
{
    g_autofree char *path = data_file_path(loading, pair->input->path);
    return error_input(error,
                       "%s: looks like a test's input, but is not named as the other tests are; "
                       "save it as the plain text %s.in, with its answer as %s.ans, or move it "
                       "away if it is something else",
                       path, pair->name, pair->name);
}

/* A test's NAME.files and its entry go by its name, and not by that of one of its files. */
static bool check_stem_is_unused(const Loading *loading, const TestFile *file, const char *name,
                                 GError **error)
{
    const char *stem = file->readings[READING_EXTENSION].name;
    if (strcmp(stem, name) == 0) {
        return true;
    }
    g_autofree char *folder = loading_data_path(loading, stem, ".files");
    if (file_is_folder(folder)) {
        return error_input(error, "%s: %s belongs to the test %s, so rename this to %s.files",
                           folder, file->path, name, name);
    }
    const Node *entry = node_get(loading->listed_tests, stem);
    if (entry) {
        return node_error(entry, error, "%s belongs to the test %s, so write that in place of %s",
                          file->path, name, stem);
    }
    return true;
}

static bool add_pair(Loading *loading, const TestPair *pair, GError **error)
{
    const char *name = *pair->name ? pair->name : ONLY_TEST;
    const char *input = pair->input->path;
    if (pair->input->is_document) {
        return fail_with_name(loading, pair, error);
    }
    if (pair->rival) {
        const TestFile *first = pair->rival_role == ROLE_INPUT ? pair->input : pair->answer;
        return fail_with_two(loading, first->path, pair->rival->path, pair->rival_role, name,
                             error);
    }
    const StoredTest *present = g_hash_table_lookup(loading->stored, name);
    if (present && data_file_is_users(loading, present->input) &&
        strcmp(present->input, input) != 0) {
        return fail_with_two(loading, present->input, input, ROLE_INPUT, name, error);
    }
    stored_test_set_input(loading, name, input);
    if (pair->answer) {
        stored_test_set_answer(loading, name, pair->answer->path);
    }
    if (!check_stem_is_unused(loading, pair->input, name, error)) {
        return false;
    }
    return !pair->answer || check_stem_is_unused(loading, pair->answer, name, error);
}

static bool has_input(const Loading *loading, const char *name)
{
    const StoredTest *stored = g_hash_table_lookup(loading->stored, name);
    return (stored && data_file_is_users(loading, stored->input)) ||
           node_get(node_get(loading->listed_tests, name), "in");
}

/* Whether its NAME.ans would be a test even with no input, and so run on an empty one. */
static bool is_test_without_input(const Loading *loading, const TestPair *pair)
{
    if (!pair->answer || !stored_test_find(loading, pair->answer->path)) {
        return false;
    }
    return node_get(loading->listed_tests, pair->name) ||
           stored_test_has_settings_or_files(loading, pair->name);
}

/* Beside arguments or files, 1.txt may be the input of 1.out, or a file that the program opens. */
static bool check_is_input(const Loading *loading, const TestPair *pair, GError **error)
{
    if (test_pair_has_marked_input(pair) || !is_test_without_input(loading, pair)) {
        return true;
    }
    g_autofree char *path = loading_data_path(loading, pair->name, ".yaml");
    g_autofree char *files = loading_data_path(loading, pair->name, ".files");
    g_autoptr(Node) own = node_read_map(path, NULL);
    if (!listed_tests_gives_arguments(own) && !file_is_folder(files) &&
        !listed_tests_gives_arguments(node_get(loading->listed_tests, pair->name))) {
        return true;
    }
    return error_input(error,
                       "%s: %s may be the input of the test %s, or a file for it to open; rename "
                       "it to %s.in, or name it among the test's files, or move it away",
                       loading->problem->data_folder, pair->input->path, pair->name, pair->name);
}

/* Whether a pair that is not taken is so likely a test that a warning will not do. */
static bool is_misnamed_test(const TestLayout *layout, const TestPair *pair)
{
    if (!*pair->name || has_input(layout->loading, pair->name)) {
        return false;
    }
    if (is_test_without_input(layout->loading, pair)) {
        return true;
    }
    if (g_hash_table_size(layout->secret_places) == 0) {
        return !loading_is_sample(pair->name);
    }
    g_autofree char *place = test_file_place(pair->input);
    if (!g_hash_table_contains(layout->secret_places, place) &&
        !test_file_is_in_tests_folder(pair->input)) {
        return false;
    }
    if (pair->input->readings[READING_EXTENSION].role == ROLE_INPUT) {
        return true;
    }
    if (!test_pair_is_plainly_test(pair) || loading_is_sample(pair->name)) {
        return false;
    }
    if (!layout->has_usual_secret_input) {
        return true;
    }
    return pair->answer && !pair->input->is_doubtful &&
           (test_file_is_surely_input(pair->input) || test_file_is_numbered(pair->input));
}

/* Beside 1.in and a solver, result1.txt may be the answer or something else. */
static bool check_is_answer(const Loading *loading, const TestPair *pair, GError **error)
{
    const NameReading *readings = pair->answer->readings;
    if (!loading->problem->solver || readings[READING_EXTENSION].role == ROLE_ANSWER ||
        readings[READING_FOLDERS].role == ROLE_ANSWER) {
        return true;
    }
    return error_input(error,
                       "%s: %s may be the answer to %s, in place of the solver's; rename it to "
                       "%s.ans, or move it away",
                       loading->problem->data_folder, pair->answer->path, pair->input->path,
                       pair->name);
}

/* Takes the pair as a test, refuses it, or leaves it for missed_tests.h to warn of. */
static bool read_pair(const TestLayout *layout, const TestPair *pair, GError **error)
{
    Loading *loading = layout->loading;
    const TestPair *model = layout->model;
    if (is_usual_input(pair->input->path)) {
        if (!pair->answer) {
            return true;
        }
        return check_is_answer(loading, pair, error) && add_pair(loading, pair, error);
    }
    if (!model) {
        if (!is_misnamed_test(layout, pair)) {
            return true;
        }
        if (!check_stem_is_unused(loading, pair->input, pair->name, error)) {
            return false;
        }
        return fail_with_name(loading, pair, error);
    }
    if (!loading_is_sample(pair->name) && !test_pair_is_named_like(pair, model)) {
        if (test_pair_is_plainly_test(model) && !test_pair_is_plainly_test(pair) &&
            !is_test_without_input(loading, pair)) {
            return true;
        }
        return error_input(error,
                           "%s: %s and %s both look like a test's input, but are not laid out in "
                           "the same way; name all the tests alike, and move other files away",
                           loading->problem->data_folder, model->input->path, pair->input->path);
    }
    return check_is_input(loading, pair, error) && add_pair(loading, pair, error);
}

bool test_layout_add_stored(Loading *loading, GError **error)
{
    g_autoptr(GPtrArray) files = list_unsettled(loading);
    g_autoptr(GArray) pairs = test_pairs_find(files);
    if (pairs->len == 0) {
        return true;
    }
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    TestLayout layout = {.loading = loading, .pairs = pairs, .secret_places = places};
    collect_usual_tests(&layout);
    if (!layout.has_usual_tests) {
        layout.model = choose_model(&layout);
    }
    for (size_t index = 0; index < pairs->len; index++) {
        if (!read_pair(&layout, pair_at(&layout, index), error)) {
            return false;
        }
    }
    return true;
}
