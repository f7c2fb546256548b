#include "problem/missed_tests.h"

#include "problem/stored.h"
#include "problem/test_names.h"

/* The path up to the first dot of the file's name. */
static char *stem_of(const char *file)
{
    const char *name = strrchr(file, '/') ?: file;
    return g_strndup(file, name - file + strcspn(name, "."));
}

/* The same for t4 and t10. */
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

/* Such a file is in a test, or has had a message of its own. */
static bool has_role(const char *path)
{
    g_autoptr(TestFile) file = test_file_new(path);
    return file && test_file_reading(file)->role != ROLE_NONE;
}

void missed_tests_warn(const Loading *loading)
{
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) series = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) tests = g_hash_table_get_values(loading->stored);
    for (const GList *test = tests; test; test = test->next) {
        const Stored *stored = test->data;
        if (stored->input) {
            char *stem = stem_of(stored->input);
            g_hash_table_add(series, series_of(stem));
            g_hash_table_add(stems, stem);
        }
    }
    for (size_t index = 0; index < loading->data_files->len; index++) {
        const char *file = loading->data_files->pdata[index];
        g_autofree char *stem = stem_of(file);
        if (g_hash_table_contains(stems, stem) || g_hash_table_contains(loading->tests, stem)) {
            continue;
        }
        g_autofree char *own_series = series_of(stem);
        if (g_hash_table_contains(series, own_series) && !has_role(file) &&
            !stored_is_given(loading, file)) {
            g_autofree char *path = stored_path(loading, file);
            problem_warn(loading->problem,
                         "%s: is numbered as the tests are, but is in no test; name it as their "
                         "files are named, or move it away",
                         path);
        }
    }
}
