#include "problem/formats/loading.h"

#include "base/file.h"
#include "base/yaml/setting.h"

Loading loading_start(Problem *problem)
{
    return (Loading){
        .problem = problem,
        .escape = g_string_new(NULL),
        .scored_as = SCORED_AS_UNSTATED,
        .random_tests = -1,
        .listed_globs = g_ptr_array_new(),
        .tests = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)test_free),
        .group_settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .given_files =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .group_rules = problem->format->group_rules,
    };
}

void loading_clear(Loading *loading)
{
    g_string_free(loading->escape, TRUE);
    g_strfreev(loading->validator_flags);
    g_strfreev(loading->compare_flags);
    g_ptr_array_unref(loading->listed_globs);
    g_clear_pointer(&loading->generated, generated_record_free);
    g_clear_pointer(&loading->data_files, g_ptr_array_unref);
    g_clear_pointer(&loading->stored, g_hash_table_unref);
    g_hash_table_unref(loading->tests);
    g_hash_table_unref(loading->group_settings);
    g_clear_pointer(&loading->given_paths, g_hash_table_unref);
    g_hash_table_unref(loading->given_files);
    g_free(loading->usual_solver);
}

char *loading_path(const Loading *loading, const char *relative)
{
    const char *folder = loading->problem->folder;
    char *path = g_build_filename(folder, relative, NULL);
    if (!loading->problem->from_archive) {
        return path;
    }
    /* With every ".." taken out, it can only descend, and the archive's links stay within it. */
    g_autofree char *joined = path;
    path = g_canonicalize_filename(joined, NULL);
    if (!file_is_within(path, folder)) {
        g_string_assign(loading->escape, relative);
        g_free(path);
        path = g_strdup("/dev/null/outside");
    }
    return path;
}

char *loading_data_path(const Loading *loading, const char *name, const char *suffix)
{
    return g_strconcat(loading->problem->data_folder, "/", name, suffix, NULL);
}

Test *loading_add_test(Loading *loading, const char *name)
{
    Test *test = test_new(name);
    test->input_path = loading_data_path(loading, name, ".in");
    test->answer_path = loading_data_path(loading, name, ".ans");
    g_hash_table_replace(loading->tests, test->name, test);
    return test;
}

GBytes *loading_end_line(const char *text)
{
    GString *ended = g_string_new(text);
    if (*text && !g_str_has_suffix(text, "\n")) {
        g_string_append_c(ended, '\n');
    }
    return g_string_free_to_bytes(ended);
}

bool loading_read_content(const Node *map, const char *key, GBytes **content, GError **error)
{
    const char *text = NULL;
    if (!setting_text(map, key, &text, error)) {
        return false;
    }
    if (text) {
        g_bytes_unref(*content);
        *content = loading_end_line(text);
    }
    return true;
}

bool loading_is_sample(const char *name)
{
    return g_ascii_strncasecmp(name, "sample", strlen("sample")) == 0;
}

void loading_warn_of_keys(Loading *loading, const Node *map, const char *const *known)
{
    for (size_t index = 0; index < node_length(map); index++) {
        g_autoptr(GError) unknown = NULL;
        if (!setting_check_key(map, index, known, &unknown)) {
            problem_warn(loading->problem, "%s", unknown->message);
        }
    }
}
