#include "problem/formats/test_folder/missed_tests.h"

#include "base/file.h"
#include "problem/formats/test_folder/data_file.h"
#include "problem/formats/test_folder/data_scan.h"
#include "problem/formats/test_folder/stored_test.h"
#include "problem/formats/test_folder/test_file_names.h"

enum { MAX_WARNINGS = 20 };

/* Sets that describe the files which tests do use. */
typedef struct {
    GHashTable *paths; /* borrowed */
    GHashTable *stems; /* of the inputs, as are the next two */
    GHashTable *series;
    GHashTable *shapes;
} UsedFiles;

/* The path up to the first dot of the file's name. */
static char *stem_of(const char *file)
{
    const char *name = strrchr(file, '/') ?: file;
    return g_strndup(file, name - file + strcspn(name, "."));
}

/* The stem with each number replaced by 0, so that t4 and t10 give the same. */
static char *series_of(const char *stem)
{
    GString *series = g_string_new(NULL);
    for (const char *at = stem; *at; at++) {
        if (!g_ascii_isdigit(at[0])) {
            g_string_append_c(series, at[0]);
        } else if (!g_ascii_isdigit(at[1])) {
            g_string_append_c(series, '0');
        }
    }
    return g_string_free(series, FALSE);
}

static void add_input(const UsedFiles *used, const Loading *loading, const char *input)
{
    g_autofree char *stem = stem_of(input);
    g_hash_table_add(used->series, series_of(stem));
    if (data_file_is_users(loading, input)) {
        g_hash_table_add(used->stems, g_steal_pointer(&stem));
    }
    g_autoptr(TestFile) file = stored_test_find(loading, input) ? NULL : test_file_new(input);
    if (file) {
        g_hash_table_add(used->shapes, GUINT_TO_POINTER(test_file_shape(file)));
    }
}

static void list_used(const UsedFiles *used, const Loading *loading)
{
    g_autoptr(GList) names = g_hash_table_get_keys(loading->stored);
    for (const GList *name = names; name; name = name->next) {
        const StoredTest *stored = g_hash_table_lookup(loading->stored, name->data);
        if (stored->input) {
            add_input(used, loading, stored->input);
        } else if (!g_hash_table_contains(loading->tests, name->data)) {
            continue;
        }
        char *const files[] = {stored->input, stored->answer, stored->output};
        for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
            if (files[index]) {
                g_hash_table_add(used->paths, files[index]);
            }
        }
    }
}

/* A NAME.ans or NAME.out that has no input. */
static bool is_stray_answer(const Loading *loading, const StoredTest *stored, const char *path)
{
    if (g_strcmp0(path, stored->answer) == 0) {
        return true;
    }
    bool is_for_statement =
        loading->problem->format->shows_sample_out_file && loading_is_sample(path);
    return !stored->answer && !is_for_statement;
}

/* The path of `file` must have a word such as "input" or "expected". */
static bool is_named_like_test(const UsedFiles *used, const Loading *loading, const TestFile *file)
{
    if (!file->is_doubtful && !data_scan_is_in_other_folder(file->path)) {
        return true;
    }
    if (!test_file_is_surely_input(file) ||
        g_hash_table_contains(loading->tests, test_file_reading(file)->name)) {
        return false;
    }
    return test_file_is_in_role_folder(file) ||
           g_hash_table_contains(used->shapes, GUINT_TO_POINTER(test_file_shape(file)));
}

/* As t4.inn is beside t3.in, or beside a t4.ans that has no input. */
static bool is_numbered_like_test(const UsedFiles *used, const Loading *loading, const char *path)
{
    g_autofree char *stem = stem_of(path);
    if (g_hash_table_contains(used->stems, stem)) {
        return false;
    }
    if (g_hash_table_contains(loading->tests, stem)) {
        const StoredTest *stored = g_hash_table_lookup(loading->stored, stem);
        return stored && stored_test_own_answer(loading, stored);
    }
    g_autofree char *series = series_of(stem);
    return g_hash_table_contains(used->series, series);
}

static bool looks_like_test(const UsedFiles *used, const Loading *loading, const char *path)
{
    const StoredTest *stored = stored_test_find(loading, path);
    if (stored) {
        return is_stray_answer(loading, stored, path);
    }
    if (stored_test_is_settings_file(loading, path)) {
        return false;
    }
    g_autoptr(TestFile) file = test_file_new(path);
    if (file && test_file_reading(file)->role != ROLE_NONE) {
        return is_named_like_test(used, loading, file);
    }
    return loading->problem->format->has_free_test_layout &&
           is_numbered_like_test(used, loading, path);
}

static bool has_other_use(const Loading *loading, const char *file)
{
    if (!data_file_is_users(loading, file) || data_file_is_given(loading, file) ||
        data_file_is_program(loading, file)) {
        return true;
    }
    if (!loading->problem->solver) {
        return false;
    }
    g_autofree char *path = data_file_path(loading, file);
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    g_autofree char *solver = g_canonicalize_filename(loading->problem->solver, NULL);
    return file_is_within(canonical, solver);
}

void missed_tests_warn(const Loading *loading)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) series = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
    UsedFiles used = {paths, stems, series, shapes};
    list_used(&used, loading);
    size_t count = 0;
    for (size_t index = 0; index < loading->data_files->len; index++) {
        const char *file = loading->data_files->pdata[index];
        if (g_hash_table_contains(paths, file) || !looks_like_test(&used, loading, file) ||
            has_other_use(loading, file)) {
            continue;
        }
        if (++count <= MAX_WARNINGS) {
            g_autofree char *path = data_file_path(loading, file);
            problem_warn(loading->problem,
                         "%s: looks like a test's file, but is in no test; a test needs an input "
                         "and an answer, named as those of the other tests are",
                         path);
        }
    }
    if (count > MAX_WARNINGS) {
        problem_warn(loading->problem, "%s: %zu more files look like a test's, but are in no test",
                     loading->problem->data_folder, count - MAX_WARNINGS);
    }
}
