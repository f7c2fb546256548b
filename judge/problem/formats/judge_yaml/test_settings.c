/*
 * What a test is besides its two files: from `tests` in judge.yaml, from NAME.yaml, and from the
 * settings of its folders, the nearest first.
 */
#include "problem/formats/judge_yaml/test_settings.h"

#include "base/file.h"
#include "base/pattern.h"
#include "problem/formats/judge_yaml/comparison.h"
#include "problem/formats/judge_yaml/test_files.h"
#include "problem/formats/test_folder/stored_tests.h"

/* The last three are for other tools. */
const char *const CASE_KEYS[] = {
    "in",
    "ans",
    "contains",
    "regex",
    "any_output",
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
static const char *const *const OWN_FILE_KEYS = CASE_KEYS + 2;

const Range POINTS_RANGE = {0, 1e6, "a number of points"};

static void add_scope(GArray *scopes, const Node *settings)
{
    Scope scope = {settings, NULL};
    g_array_append_val(scopes, scope);
}

/* Of Scope: the test's own settings, each leading to the next and the last to `outer`. */
static GArray *open_scopes(Loading *loading, const Test *test, const Scope *outer, GError **error)
{
    Problem *problem = loading->problem;
    const Node *listed = loading->listed_tests;
    g_autoptr(GArray) scopes = g_array_new(FALSE, FALSE, sizeof(Scope));
    add_scope(scopes, node_get(listed, test->name));
    g_autofree char *path = loading_data_path(loading, test->name, ".yaml");
    if (loading->problem->format->has_per_test_settings && strcmp(test->name, "judge") != 0 &&
        file_is_regular(path)) {
        const Node *own = problem_read_document(problem, path, error);
        if (!own || (loading->problem->format->refuses_unknown_test_keys &&
                     !setting_check_keys(own, OWN_FILE_KEYS, error))) {
            return NULL;
        }
        add_scope(scopes, own);
    }
    for (size_t index = loading->listed_globs->len; index-- > 0;) {
        const char *glob = loading->listed_globs->pdata[index];
        if (pattern_glob_matches(glob, test->name)) {
            add_scope(scopes, node_get(listed, glob));
        }
    }
    for (size_t index = 0; index < scopes->len; index++) {
        Scope *scope = &g_array_index(scopes, Scope, index);
        scope->outer = index + 1 < scopes->len ? scope + 1 : outer;
    }
    return g_steal_pointer(&scopes);
}

static bool read_exit_status(const Scope *scope, int *status, GError **error)
{
    const Node *settings = scope_giving(scope, "exit_status");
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

static bool read_flag(const Scope *scope, const char *key, bool *value, GError **error)
{
    return setting_flag(scope_giving(scope, key), key, value, error);
}

static bool read_marks(Loading *loading, Test *test, const Scope *scope, GError **error)
{
    const Node *points = scope_giving(scope, "points");
    loading->problem->course.has_marks |= points != NULL;
    return setting_number(points, "points", POINTS_RANGE, &test->points, error) &&
           setting_text(scope_giving(scope, "description"), "description", &test->description,
                        error) &&
           setting_text(scope_giving(scope, "hint"), "hint", &test->hint, error);
}

static bool read_output_flags(const Loading *loading, Test *test, const Scope *scope,
                              GError **error)
{
    const char *key = scope_choose_key(scope, "output_validator_args", "output_validator_flags");
    const Node *settings = scope_giving(scope, key);
    g_auto(GStrv) own = NULL;
    const Node *named = node_get(settings, key);
    /* Legacy may give a validator's `name` with its `flags`. */
    if (!(named && named->kind == NODE_MAP ? setting_words(named, "flags", &own, error)
                                           : setting_words(settings, key, &own, error))) {
        return false;
    }
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    const GStrv lists[] = {loading->validator_flags, own, loading->compare_flags};
    for (size_t index = 0; index < G_N_ELEMENTS(lists); index++) {
        if (lists[index]) {
            g_strv_builder_addv(flags, (const char **)lists[index]);
        }
    }
    test->validator_flags = g_strv_builder_end(flags);
    g_autoptr(GError) cause = NULL;
    if (problem_has_validator(loading->problem) ||
        compare_options_parse(&test->compare, (const char *const *)test->validator_flags, &cause)) {
        comparison_complete(loading, &test->compare);
        return true;
    }
    return settings ? node_error(node_get(settings, key), error, "%s", cause->message)
                    : error_input(error, "%s/problem.yaml: validator_flags: %s",
                                  loading->problem->folder, cause->message);
}

static bool read_rule(const Loading *loading, Test *test, const Scope *scope, GError **error)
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
    return !problem_has_rounds(loading->problem) ||
           error_input(error,
                       "%s: %s: contains, regex and any_output cannot be used where a "
                       "problem is interactive or has several passes",
                       loading->problem->folder, test->name);
}

static bool read_feedback(const Loading *loading, Test *test, const Scope *scope, GError **error)
{
    test->is_sample = stored_is_sample(loading, test->name);
    if (!read_flag(scope, "sample", &test->is_sample, error)) {
        return false;
    }
    test->full_feedback = test->is_sample;
    return read_flag(scope, "full_feedback", &test->full_feedback, error);
}

bool cases_read(Loading *loading, Test *test, const Scope *outer, GError **error)
{
    g_autoptr(GArray) scopes = open_scopes(loading, test, outer, error);
    if (!scopes) {
        return false;
    }
    const Scope *scope = &g_array_index(scopes, Scope, 0);
    const char *key = scope_choose_key(scope, "input_validator_args", "input_validator_flags");
    test->input_validator_flags = node_get(scope_giving(scope, key), key);
    g_autofree char *files = loading_data_path(loading, test->name, ".files");
    bool is_extended = loading->problem->format->has_per_test_settings || loading->has_own_settings;
    test->files_folder = is_extended && file_is_folder(files) ? g_steal_pointer(&files) : NULL;
    return read_feedback(loading, test, scope, error) &&
           setting_words(scope_giving(scope, "args"), "args", &test->arguments, error) &&
           read_flag(scope, "check_leaks", &test->checks_leaks, error) &&
           read_marks(loading, test, scope, error) && read_rule(loading, test, scope, error) &&
           read_exit_status(scope, &test->exit_status, error) &&
           case_files_read_given(loading, test, scope, error) &&
           (!is_extended || case_files_read_expected(loading, test, scope, error)) &&
           read_output_flags(loading, test, scope, error);
}
