/*
 * NAME.in and the tests that judge.yaml makes come first. Only a plain problem with none of them
 * takes its inputs from other names: beside them, input.txt may as well be an example or a draft.
 */
#include "problem/test_layout.h"

#include "base/file.h"
#include "problem/listed.h"
#include "problem/stored.h"
#include "problem/test_pairs.h"

enum { MAX_WARNINGS = 20 };

#define ONLY_TEST "test"

typedef struct {
    Loading *loading;
    GPtrArray *files; /* of TestFile: those whose part is not settled by the usual names */
    GArray *pairs;
    GHashTable *used; /* a set of TestFile */
    bool takes_inputs;
} TestLayout;

static bool is_usual_input(const TestFile *file)
{
    return g_ascii_strcasecmp(file_extension(file->path), "in") == 0;
}

static bool is_in_folder_of_other_things(const char *file)
{
    static const char *const FOLDERS[] = {
        "attachments",       "problem_statement", "solution",         "output_validator",
        "output_validators", "generators",        "input_validators", NULL};
    g_autofree char *top = g_strndup(file, strcspn(file, "/"));
    return strchr(file, '/') && g_strv_contains(FOLDERS, top);
}

/* Whether the usual names already say what the file is. */
static bool is_settled(const Loading *loading, const char *file)
{
    const Stored *stored = stored_find(loading, file);
    if (!stored) {
        return false;
    }
    if (loading->format != FORMAT_PLAIN || !stored_is_users(loading, file)) {
        return true;
    }
    return stored->input && (stored->answer || stored->output || loading->usual_solver ||
                             problem_has_rounds(loading->problem));
}

static GPtrArray *list_unsettled(const Loading *loading)
{
    GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)test_file_free);
    for (size_t index = 0; index < loading->data_files->len; index++) {
        const char *path = loading->data_files->pdata[index];
        if (is_settled(loading, path) || is_in_folder_of_other_things(path)) {
            continue;
        }
        g_autoptr(TestFile) file = test_file_new(path);
        if (file && !stored_is_given(loading, path) && !stored_is_program(loading, path)) {
            g_ptr_array_add(files, g_steal_pointer(&file));
        }
    }
    return files;
}

/* Its NAME.ans is a whole test already, one that has arguments or files in place of an input. */
static bool has_whole_answer(const Loading *loading, const TestPair *pair)
{
    const char *name = pair->answer->readings[READING_EXTENSION].name;
    if (!stored_find(loading, pair->answer->path) ||
        stored_is_checked_out(loading, pair->answer->path)) {
        return false;
    }
    return listed_makes_test(node_get(loading->listed_tests, name)) ||
           stored_has_settings_or_files(loading, name);
}

/* The set of the names and the paths, borrowed, that the files would have as tests. */
static GHashTable *list_claimed(const TestLayout *layout)
{
    GHashTable *claimed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < layout->pairs->len; index++) {
        const TestPair *pair = &g_array_index(layout->pairs, TestPair, index);
        if (!has_whole_answer(layout->loading, pair)) {
            g_hash_table_add(claimed, (char *)pair->name);
            g_hash_table_add(claimed, pair->input->path);
            g_hash_table_add(claimed, pair->answer->path);
        }
    }
    for (size_t index = 0; index < layout->files->len; index++) {
        const TestFile *file = layout->files->pdata[index];
        if (test_file_is_surely_input(file) && !is_usual_input(file)) {
            g_hash_table_add(claimed, test_file_reading(file)->name);
        }
    }
    return claimed;
}

static bool is_usual_test(const Loading *loading, const char *file, GHashTable *claimed)
{
    const Stored *stored = stored_find(loading, file);
    if (!stored || !stored_is_by_hand(loading, file) || g_hash_table_contains(claimed, file)) {
        return false;
    }
    if (stored->input) {
        return !stored_is_given(loading, stored->input);
    }
    g_autofree char *name = g_strndup(file, strrchr(file, '.') - file);
    return stored_has_settings_or_files(loading, name);
}

static bool has_usual_tests(const TestLayout *layout)
{
    const Loading *loading = layout->loading;
    g_autoptr(GHashTable) claimed = list_claimed(layout);
    for (size_t index = 0; index < loading->data_files->len; index++) {
        if (is_usual_test(loading, loading->data_files->pdata[index], claimed)) {
            return true;
        }
    }
    return loading->problem->description || listed_makes_other_tests(loading, claimed);
}

static bool fail_with_two(const Loading *loading, const char *first, const char *second,
                          TestRole role, const char *name, GError **error)
{
    return error_input(error, "%s: both %s and %s could be the %s of the test %s; remove one",
                       loading->problem->data_folder, first, second,
                       role == ROLE_INPUT ? "input" : "answer", name);
}

static bool fail_with_name(const Loading *loading, const TestFile *input, const char *name,
                           GError **error)
{
    g_autofree char *path = stored_path(loading, input->path);
    return error_input(error,
                       "%s: looks like a test's input, but is not named as the other tests are; "
                       "save it as the plain text %s.in, with its answer as %s.ans, or move it "
                       "away if it is something else",
                       path, name, name);
}

static bool add_input(TestLayout *layout, const TestFile *input, const char *name, GError **error)
{
    Loading *loading = layout->loading;
    const Stored *present = g_hash_table_lookup(loading->stored, name);
    if (present && stored_is_users(loading, present->input) &&
        strcmp(present->input, input->path) != 0) {
        return fail_with_two(loading, present->input, input->path, ROLE_INPUT, name, error);
    }
    const char *stem = input->readings[READING_EXTENSION].name;
    if (strcmp(stem, name) != 0 && stored_has_settings_or_files(loading, stem)) {
        return error_input(error,
                           "%s: %s is the input of the test %s, so rename %s.yaml or %s.files to "
                           "%s.yaml or %s.files",
                           loading->problem->data_folder, input->path, name, stem, stem, name,
                           name);
    }
    stored_set_input(loading, name, input->path);
    g_hash_table_add(layout->used, (void *)input);
    return true;
}

static bool add_pair(TestLayout *layout, const TestPair *pair, GError **error)
{
    const char *name = *pair->name ? pair->name : ONLY_TEST;
    if (pair->rival) {
        const TestFile *first = pair->rival_role == ROLE_INPUT ? pair->input : pair->answer;
        return fail_with_two(layout->loading, first->path, pair->rival->path, pair->rival_role,
                             name, error);
    }
    if (!*pair->name && layout->pairs->len > 1) {
        return error_input(error,
                           "%s: %s and %s have no number or name, as the other tests have; give "
                           "them one, or move them away if they are not a test",
                           layout->loading->problem->data_folder, pair->input->path,
                           pair->answer->path);
    }
    if (!add_input(layout, pair->input, name, error)) {
        return false;
    }
    stored_set_answer(layout->loading, name, pair->answer->path);
    g_hash_table_add(layout->used, (void *)pair->answer);
    return true;
}

static bool has_input(const Loading *loading, const char *name)
{
    const Stored *stored = g_hash_table_lookup(loading->stored, name);
    return stored && stored->input;
}

static bool read_pair(TestLayout *layout, const TestPair *pair, GError **error)
{
    const Loading *loading = layout->loading;
    if (has_whole_answer(loading, pair)) {
        return true;
    }
    if (layout->takes_inputs || is_usual_input(pair->input)) {
        return add_pair(layout, pair, error);
    }
    if (test_file_is_numbered(pair->input) && !has_input(loading, pair->name)) {
        return fail_with_name(loading, pair->input, pair->name, error);
    }
    return true;
}

/* An input alone is a test, for the solver to answer or for the lack of an answer to be told. */
static bool read_lone_input(TestLayout *layout, const TestFile *file, GError **error)
{
    const char *name = test_file_reading(file)->name;
    if (!test_file_is_surely_input(file) || is_usual_input(file) || !*name) {
        return true;
    }
    if (layout->takes_inputs && !file->is_document) {
        return add_input(layout, file, name, error);
    }
    bool is_misnamed = layout->takes_inputs || file->readings[READING_EXTENSION].role == ROLE_INPUT;
    if (is_misnamed && !has_input(layout->loading, name)) {
        return fail_with_name(layout->loading, file, name, error);
    }
    return true;
}

static void warn_of_unused(const TestLayout *layout)
{
    const Loading *loading = layout->loading;
    g_autoptr(GHashTable) paired_inputs = g_hash_table_new(NULL, NULL);
    for (size_t index = 0; index < layout->pairs->len; index++) {
        g_hash_table_add(paired_inputs,
                         (void *)g_array_index(layout->pairs, TestPair, index).input);
    }
    size_t count = 0;
    for (size_t index = 0; index < layout->files->len; index++) {
        const TestFile *file = layout->files->pdata[index];
        TestRole role = test_file_reading(file)->role;
        if (g_hash_table_contains(paired_inputs, file)) {
            role = ROLE_INPUT;
        }
        if (role == ROLE_NONE || g_hash_table_contains(layout->used, file) ||
            stored_find(loading, file->path) || ++count > MAX_WARNINGS) {
            continue;
        }
        g_autofree char *path = stored_path(loading, file->path);
        problem_warn(loading->problem,
                     "%s: looks like a test's %s, but no test uses it; name a test's files "
                     "NAME.in and NAME.ans, or move it away",
                     path, role == ROLE_INPUT ? "input" : "answer");
    }
    if (count > MAX_WARNINGS) {
        problem_warn(loading->problem, "%s: %zu more files look like tests, and are not used",
                     loading->problem->data_folder, count - MAX_WARNINGS);
    }
}

bool test_layout_add_stored(Loading *loading, GError **error)
{
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    TestLayout layout = {.loading = loading, .used = used};
    g_autoptr(GPtrArray) files = layout.files = list_unsettled(loading);
    g_autoptr(GArray) pairs = layout.pairs = test_pairs_find(files);
    layout.takes_inputs = loading->format == FORMAT_PLAIN && !has_usual_tests(&layout);
    for (size_t index = 0; index < pairs->len; index++) {
        if (!read_pair(&layout, &g_array_index(pairs, TestPair, index), error)) {
            return false;
        }
    }
    for (size_t index = 0; index < files->len; index++) {
        if (!g_hash_table_contains(used, files->pdata[index]) &&
            !read_lone_input(&layout, files->pdata[index], error)) {
            return false;
        }
    }
    warn_of_unused(&layout);
    return true;
}
