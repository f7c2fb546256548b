/*
 * What a test is besides its two files: from `tests` in judge.yaml, from NAME.yaml, and from the
 * settings of its folders, the nearest first.
 */
#include "problem/formats/judge_yaml/test_settings.h"

#include "base/file.h"
#include "base/pattern.h"
#include "problem/formats/judge_yaml/comparison.h"
#include "problem/formats/judge_yaml/extra_files.h"
#include "problem/formats/test_folder/stored_test.h"

/* The last three are for other tools. */
const char *const TEST_SETTINGS_KEYS[] = {
    "in",
    "ans",
    "code",
    "contains",
    "regex",
    "any_output",
    "trimmed_output",
    "args",
    "files",
    "output_files",
    "exit_status",
    "points",
    "description",
    "hint",
    "sample",
    "full_feedback",
    "check_leaks",
    "input_validator_args",
    "output_validator_args",
    "input_visualizer_args",
    "output_visualizer_args",
    "static_validator_args",
    NULL,
};

/* In NAME.yaml, the test's input and answer are the files beside it. */
static const char *const *const OWN_FILE_KEYS = TEST_SETTINGS_KEYS + 2;

const Range POINTS_RANGE = {0, 1e6, "a number of points"};

static void add_scope(GArray *scopes, const Node *settings)
{
    SettingsScope scope = {settings, NULL};
    g_array_append_val(scopes, scope);
}

/* Leaves `*settings` alone if the test has no NAME.yaml, or the format has no such files. */
static bool read_own_file(Loading *loading, const Test *test, const Node **settings, GError **error)
{
    Problem *problem = loading->problem;
    if (test->case_settings && !setting_check_keys(test->case_settings, OWN_FILE_KEYS, error)) {
        return false;
    }
    /* For a test called "judge", that file would be judge.yaml. */
    if (!problem->format->has_per_test_settings || test->unit.id ||
        strcmp(test->name, "judge") == 0) {
        return true;
    }
    g_autofree char *path = loading_data_path(loading, test->name, ".yaml");
    if (!file_is_regular(path)) {
        return true;
    }
    *settings = problem_read_document(problem, path, error);
    if (!*settings) {
        return false;
    }
    if (problem->format->refuses_unknown_test_keys) {
        return setting_check_keys(*settings, OWN_FILE_KEYS, error);
    }
    return true;
}

/* Of SettingsScope: the test's own settings, each leading to the next and the last to `outer`. */
static GArray *open_scopes(Loading *loading, const Test *test, const SettingsScope *outer,
                           GError **error)
{
    const Node *listed = loading->listed_tests;
    g_autoptr(GArray) scopes = g_array_new(FALSE, FALSE, sizeof(SettingsScope));
    add_scope(scopes, node_get(listed, test->name));
    if (test->unit.id) {
        add_scope(scopes, node_get(listed, test->unit.id));
    }
    const Node *own = NULL;
    if (!read_own_file(loading, test, &own, error)) {
        return NULL;
    }
    add_scope(scopes, own);
    add_scope(scopes, test->case_settings);
    for (size_t index = loading->listed_globs->len; index-- > 0;) {
        const char *glob = loading->listed_globs->pdata[index];
        if (pattern_glob_matches(glob, test->name)) {
            add_scope(scopes, node_get(listed, glob));
        }
    }
    for (size_t index = 0; index < scopes->len; index++) {
        SettingsScope *scope = &g_array_index(scopes, SettingsScope, index);
        scope->outer = index + 1 < scopes->len ? scope + 1 : outer;
    }
    return g_steal_pointer(&scopes);
}

static bool read_exit_status(const SettingsScope *scope, int *status, GError **error)
{
    const Node *settings = settings_scope_find(scope, "exit_status");
    const Node *node = node_get(settings, "exit_status");
    const char *text = node && node->text ? node->text : "";
    if (g_ascii_strcasecmp(text, "any") == 0) {
        *status = EXIT_ANY;
        return true;
    }
    if (g_ascii_strcasecmp(text, "nonzero") == 0) {
        *status = EXIT_NONZERO;
        return true;
    }
    return setting_count(settings, "exit_status", (Range){0, 255, "any, nonzero or a number"},
                         (unsigned *)status, error);
}

static bool read_flag(const SettingsScope *scope, const char *key, bool *value, GError **error)
{
    return setting_flag(settings_scope_find(scope, key), key, value, error);
}

static bool read_text(const SettingsScope *scope, const char *key, const char **value,
                      GError **error)
{
    return setting_text(settings_scope_find(scope, key), key, value, error);
}

static bool read_points(Loading *loading, Test *test, const SettingsScope *scope, GError **error)
{
    const Node *settings = settings_scope_find(scope, "points");
    if (settings) {
        loading->problem->course.has_marks = true;
    }
    return setting_number(settings, "points", POINTS_RANGE, &test->points, error);
}

/* problem.yaml's flags, then the test's `own`, then judge.yaml's. */
static GStrv join_output_flags(const Loading *loading, GStrv own)
{
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    const GStrv lists[] = {loading->validator_flags, own, loading->compare_flags};
    for (size_t index = 0; index < G_N_ELEMENTS(lists); index++) {
        if (lists[index]) {
            g_strv_builder_addv(flags, (const char **)lists[index]);
        }
    }
    return g_strv_builder_end(flags);
}

static bool read_output_flags(const Loading *loading, Test *test, const SettingsScope *scope,
                              GError **error)
{
    const char *key =
        settings_scope_choose_key(scope, "output_validator_args", "output_validator_flags");
    const Node *settings = settings_scope_find(scope, key);
    const Node *given = node_get(settings, key);
    /* Legacy may give a map of a validator's `name` and its `flags`. */
    if (given && given->kind == NODE_MAP) {
        settings = given;
        key = "flags";
    }
    g_auto(GStrv) own = NULL;
    if (!setting_words(settings, key, &own, error)) {
        return false;
    }
    test->validator_flags = join_output_flags(loading, own);
    g_autoptr(GError) cause = NULL;
    if (problem_has_validator(loading->problem) ||
        compare_options_parse(&test->compare, (const char *const *)test->validator_flags, &cause)) {
        comparison_complete(loading, &test->compare);
        test->compare.ignores_prompts &= !output_rule_is_trimmed(&test->rule);
        return true;
    }
    if (given) {
        return node_error(given, error, "%s", cause->message);
    }
    return error_input(error, "%s/problem.yaml: validator_flags: %s", loading->problem->folder,
                       cause->message);
}

static bool read_rule(const Loading *loading, Test *test, const SettingsScope *scope,
                      GError **error)
{
    if (!output_rule_read(&test->rule, scope, error)) {
        return false;
    }
    if (!output_rule_is_set(&test->rule)) {
        return true;
    }
    const Node *entry = node_get(loading->listed_tests, test->name);
    if (node_get(entry, "ans")) {
        return node_error(entry, error,
                          "%s has ans, which contains, regex and any_output take the place of; "
                          "remove one",
                          test->name);
    }
    if (!problem_has_rounds(loading->problem)) {
        return true;
    }
    return error_input(error,
                       "%s: %s: contains, regex and any_output cannot be used where a "
                       "problem is interactive or has several passes",
                       loading->problem->folder, test->name);
}

static bool read_feedback(const Loading *loading, Test *test, const SettingsScope *scope,
                          GError **error)
{
    test->is_sample = stored_test_is_sample(loading, test->name);
    if (!read_flag(scope, "sample", &test->is_sample, error)) {
        return false;
    }
    test->full_feedback = test->is_sample;
    if (!read_flag(scope, "full_feedback", &test->full_feedback, error)) {
        return false;
    }
    return read_text(scope, "description", &test->description, error) &&
           read_text(scope, "hint", &test->hint, error);
}

/* Whether NAME.files/ and the files that a test expects count. */
static bool has_file_folders(const Loading *loading)
{
    return loading->problem->format->has_per_test_settings || loading->has_own_settings;
}

static bool read_what_is_given(Loading *loading, Test *test, const SettingsScope *scope,
                               GError **error)
{
    const char *key =
        settings_scope_choose_key(scope, "input_validator_args", "input_validator_flags");
    test->input_validator_flags = settings_scope_get(scope, key);
    g_autofree char *files = loading_data_path(loading, test->name, ".files");
    if (has_file_folders(loading) && file_is_folder(files)) {
        test->files_folder = g_steal_pointer(&files);
    }
    return setting_words(settings_scope_find(scope, "args"), "args", &test->arguments, error) &&
           extra_files_read_given(loading, test, scope, error);
}

static bool read_what_is_expected(Loading *loading, Test *test, const SettingsScope *scope,
                                  GError **error)
{
    if (!read_flag(scope, "check_leaks", &test->checks_leaks, error) ||
        !read_rule(loading, test, scope, error) ||
        !read_exit_status(scope, &test->exit_status, error)) {
        return false;
    }
    if (has_file_folders(loading) && !extra_files_read_expected(loading, test, scope, error)) {
        return false;
    }
    return read_output_flags(loading, test, scope, error);
}

static bool read_snippet(const Loading *loading, Test *test, const SettingsScope *scope,
                         GError **error)
{
    const Node *node = settings_scope_get(scope, "code");
    if (!node) {
        return true;
    }
    if (!node->text || !node->text[strspn(node->text, " \t\n")]) {
        return node_mismatch(node, "code", "some lines of code, in quotes or after a |", error);
    }
    if (strlen(node->text) > MAX_SNIPPET_BYTES) {
        return node_error(node, error, "code is longer than the limit of %d KiB",
                          MAX_SNIPPET_BYTES / 1024);
    }
    if (problem_has_rounds(loading->problem)) {
        return node_error(node, error,
                          "code cannot be used where a problem is interactive or has several "
                          "passes");
    }
    if (test->exit_status != 0) {
        return node_error(node, error,
                          "%s has code, which must run to its end, so it cannot have exit_status",
                          test->name);
    }
    test->snippet.code = g_strchomp(g_strdup(node->text));
    test->snippet.is_shown = test_shows_data(loading->problem, test);
    return true;
}

bool test_settings_read(Loading *loading, Test *test, const SettingsScope *outer, GError **error)
{
    g_autoptr(GArray) scopes = open_scopes(loading, test, outer, error);
    if (!scopes) {
        return false;
    }
    const SettingsScope *scope = &g_array_index(scopes, SettingsScope, 0);
    if (!read_feedback(loading, test, scope, error) || !read_points(loading, test, scope, error)) {
        return false;
    }
    return read_what_is_given(loading, test, scope, error) &&
           read_what_is_expected(loading, test, scope, error) &&
           read_snippet(loading, test, scope, error);
}

/* A unit test that may be shown is a sample too, unless it has "sample: false". */
static bool read_whether_shown(Test *test, const SettingsScope *scope, GError **error)
{
    bool may_be_sample = true;
    if (!read_flag(scope, "sample", &may_be_sample, error) ||
        !read_flag(scope, "sample", &test->full_feedback, error) ||
        !read_flag(scope, "full_feedback", &test->full_feedback, error)) {
        return false;
    }
    test->is_sample = test->full_feedback && may_be_sample;
    return true;
}

bool test_settings_read_unit(Loading *loading, Test *test, GError **error)
{
    static const char *const KEYS[] = {"points", "description",   "hint",
                                       "sample", "full_feedback", NULL};
    const char *const names[] = {test->name, test->unit.id};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        const Node *entry = node_get(loading->listed_tests, names[index]);
        if (entry && !setting_check_keys(entry, KEYS, error)) {
            return false;
        }
    }
    g_autoptr(GArray) scopes = open_scopes(loading, test, NULL, error);
    if (!scopes) {
        return false;
    }
    const SettingsScope *scope = &g_array_index(scopes, SettingsScope, 0);
    return read_whether_shown(test, scope, error) &&
           read_text(scope, "description", &test->description, error) &&
           read_text(scope, "hint", &test->hint, error) && read_points(loading, test, scope, error);
}
