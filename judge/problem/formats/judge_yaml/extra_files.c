#include "problem/formats/judge_yaml/extra_files.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/pattern.h"
#include "base/yaml/setting.h"

enum { MAX_FILE_BYTES = 64 * 1024 * 1024 };

bool extra_files_check_name(const Node *node, const char *what, const char *name, GError **error)
{
    static const char SAFE_PATH[] =
        "\\A(?!.*(^|/)\\.)[^/\\x00-\\x1f]{1,200}(/[^/\\x00-\\x1f]{1,200}){0,8}\\z";
    if (pattern_matches(SAFE_PATH, PATTERN_BYTES, name)) {
        return true;
    }
    return node_error(node, error,
                      "\"%s\" cannot be the name of %s: it must be a relative path, "
                      "and no part of it may begin with a dot",
                      name, what);
}

static bool add_given_file(Loading *loading, Test *test, const Node *item, GError **error)
{
    if (!item->text) {
        return node_mismatch(item, "each of files", "a path", error);
    }
    g_autofree char *path = loading_path(loading, item->text);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GError) cause = NULL;
    GBytes *content = g_hash_table_lookup(loading->given_files, path);
    if (!content) {
        content = file_read(path, MAX_FILE_BYTES, &cause);
        if (!content) {
            return node_error(item, error, "%s", cause->message);
        }
        g_hash_table_insert(loading->given_files, g_strdup(path), content);
    }
    bundle_put(test->files, name, content);
    return true;
}

static bool add_given_text(Test *test, const Node *files, size_t index, GError **error)
{
    const char *name = node_key(files, index);
    const char *text = "";
    if (!extra_files_check_name(node_item(files, index), "a file", name, error) ||
        !setting_text(files, name, &text, error)) {
        return false;
    }
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    bundle_put(test->files, name, content);
    return true;
}

/* A path, a list of paths, or a map from a name to its text. */
bool extra_files_read_given(Loading *loading, Test *test, const SettingsScope *scope,
                            GError **error)
{
    const Node *files = settings_scope_get(scope, "files");
    if (!files) {
        return true;
    }
    if (files->kind == NODE_TEXT) {
        return add_given_file(loading, test, files, error);
    }
    for (size_t index = 0; index < node_length(files); index++) {
        if (files->kind == NODE_MAP) {
            if (!add_given_text(test, files, index, error)) {
                return false;
            }
        } else if (!add_given_file(loading, test, node_item(files, index), error)) {
            return false;
        }
    }
    return true;
}

static void expect_file(Test *test, const char *folder, const char *name)
{
    ExpectedFile file = {.name = g_strdup(name), .path = g_build_filename(folder, name, NULL)};
    g_array_append_val(test->expected_files, file);
}

/* What the judge made for an earlier `output_files` is no longer expected. */
static bool expect_stored_files(const Loading *loading, Test *test, const char *folder,
                                GError **error)
{
    if (!file_is_folder(folder)) {
        return true;
    }
    g_autoptr(Bundle) files = gather_folder(folder, error);
    if (!files) {
        return false;
    }
    for (size_t index = 0; index < files->len; index++) {
        const char *name = bundle_file(files, index)->name;
        g_autofree char *recorded = g_strconcat(test->name, EXPECTED_FOLDER "/", name, NULL);
        if (!generated_record_owns(loading->generated, recorded) &&
            !g_str_has_suffix(name, ".edited")) {
            expect_file(test, folder, name);
        }
    }
    return true;
}

/* Has the solver make the expected files. A stored test still keeps its own answer. */
static void ask_solver(const Loading *loading, Test *test)
{
    if (!test->recipe) {
        test->recipe = recipe_new("%s", test->input_path);
        test->recipe->keeps_answer = true;
    }
    if (!test->recipe->solver) {
        test->recipe->solver = g_strdup(loading->usual_solver);
    }
}

bool extra_files_read_expected(Loading *loading, Test *test, const SettingsScope *scope,
                               GError **error)
{
    const Node *settings = settings_scope_find(scope, "output_files");
    g_autofree char *folder = loading_data_path(loading, test->name, EXPECTED_FOLDER);
    g_auto(GStrv) names = NULL;
    if (!settings) {
        return expect_stored_files(loading, test, folder, error);
    }
    const Node *node = node_get(settings, "output_files");
    bool has_solver = loading->usual_solver || (test->recipe && test->recipe->solver);
    if (!setting_words(settings, "output_files", &names, error)) {
        return false;
    }
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!extra_files_check_name(node, "an output file", *name, error)) {
            return false;
        }
        if (!has_solver && !file_is_regular(path)) {
            return node_error(node, error, "add %s, or name a solver in judge.yaml to make it",
                              path);
        }
        expect_file(test, folder, *name);
    }
    if (has_solver && *names) {
        ask_solver(loading, test);
    }
    return true;
}
