#include "problem/formats/loading.h"

#include "base/file.h"
#include "base/yaml/setting.h"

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
    char *ended = g_strconcat(text, *text && !g_str_has_suffix(text, "\n") ? "\n" : "", NULL);
    return g_bytes_new_take(ended, strlen(ended));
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
