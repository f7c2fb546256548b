/*
 * What a test is besides its two files: from `tests` in judge.yaml, from NAME.yaml, and from the
 * settings of its folders, the nearest first.
 */
#include "problem/cases.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/text.h"

enum { MAX_FILE_BYTES = 64 * 1024 * 1024 };

/* The first two make a test; the last three are for other tools. */
static const char *const KEYS[] = {
    "in",
    "ans",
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

const Range POINTS_RANGE = {0, 1e6, "a number of points"};

static bool is_glob(const char *key)
{
    return strchr(key, '*') != NULL;
}

static bool is_safe_path(const char *name)
{
    return g_regex_match_simple(
        "\\A(?!.*(^|/)\\.)[^/\\x00-\\x1f]{1,200}(/[^/\\x00-\\x1f]{1,200}){0,8}\\z", name,
        G_REGEX_RAW, 0);
}

static bool check_path(const Node *node, const char *what, const char *name, GError **error)
{
    return is_safe_path(name) ||
           node_error(node, error,
                      "\"%s\" cannot be the name of %s: it must be a relative path, "
                      "and no part of it may begin with a dot",
                      name, what);
}

static bool read_text(const Node *entry, const char *key, GBytes **content, GError **error)
{
    const char *text = NULL;
    if (!setting_text(entry, key, &text, error)) {
        return false;
    }
    *content = text ? loading_end_line(text) : *content;
    return true;
}

static bool fail_no_such_test(const Node *key, GHashTable *known, GError **error)
{
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(known, NULL);
    const char *nearest = text_nearest(key->text, names);
    return node_error(key, error,
                      "there is no test %s%s%s%s, and this entry has no in, args or files "
                      "to make one of",
                      key->text, nearest ? " (did you mean " : "", nearest ?: "",
                      nearest ? "?)" : "");
}

bool cases_makes_test(const Node *entry)
{
    return node_get(entry, "in") || node_get(entry, "ans") || node_get(entry, "args") ||
           node_get(entry, "files") || node_get(entry, "exit_status") ||
           node_get(entry, "output_files");
}

static bool names_file(const Loading *loading, const Node *item, const char *whole_path)
{
    g_autofree char *path =
        item && item->text ? g_build_filename(loading->problem->folder, item->text, NULL) : NULL;
    g_autofree char *whole = path ? g_canonicalize_filename(path, NULL) : NULL;
    return g_strcmp0(whole, whole_path) == 0;
}

bool cases_gives_file(const Loading *loading, const char *path)
{
    g_autofree char *whole = loading->listed_tests ? g_canonicalize_filename(path, NULL) : NULL;
    bool given = false;
    for (size_t index = 0; index < node_length(loading->listed_tests) && !given; index++) {
        const Node *files = node_get(node_item(loading->listed_tests, index), "files");
        given = names_file(loading, files, whole);
        for (size_t item = 0; item < node_length(files) && files->kind == NODE_LIST; item++) {
            given = given || names_file(loading, node_item(files, item), whole);
        }
    }
    return given;
}

static bool add_listed(Loading *loading, size_t index, GHashTable *stored, GError **error)
{
    const Node *key = loading->listed_tests->keys->pdata[index];
    const Node *entry = node_item(loading->listed_tests, index);
    const char *name = node_key(loading->listed_tests, index);
    if (entry->kind != NODE_MAP) {
        return node_mismatch(entry, name, "a map of \"key: value\"", error);
    }
    bool gives_text = node_get(entry, "in") || node_get(entry, "ans");
    if (!setting_check_keys(entry, KEYS, error) ||
        (!is_glob(name) && !check_path(key, "a test", name, error))) {
        return false;
    }
    bool exists =
        g_hash_table_contains(stored, name) || g_hash_table_contains(loading->tests, name);
    if (is_glob(name)) {
        g_ptr_array_add(loading->listed_globs, (char *)name);
    }
    if (is_glob(name) || exists) {
        return !gives_text ||
               node_error(key, error, "%s %s", name,
                          exists ? "has its own files, which differ from what in and ans give "
                                   "here; remove the files or those keys"
                                 : "is a pattern, so it cannot have in or ans");
    }
    if (!cases_makes_test(entry)) {
        return fail_no_such_test(key, stored, error);
    }
    Test *test = loading_add_test(loading, name);
    test->listed_place = index + 1;
    Recipe *recipe = test->recipe = g_new0(Recipe, 1);
    recipe->origin = g_strdup_printf("%s:%d", key->file, key->line);
    bool read = read_text(entry, "in", &recipe->input, error) &&
                read_text(entry, "ans", &recipe->answer, error);
    recipe->input = recipe->input ?: g_bytes_new(NULL, 0);
    return read;
}

bool cases_add_listed(Loading *loading, GHashTable *stored, GError **error)
{
    for (size_t index = 0; index < node_length(loading->listed_tests); index++) {
        if (!add_listed(loading, index, stored, error)) {
            return false;
        }
    }
    return true;
}

static void add_scope(GArray *scopes, const Node *settings)
{
    Scope scope = {settings, NULL};
    g_array_append_val(scopes, scope);
}

GArray *cases_open_scopes(Loading *loading, const Test *test, const Scope *outer, GError **error)
{
    Problem *problem = loading->problem;
    const Node *listed = loading->listed_tests;
    g_autoptr(GArray) scopes = g_array_new(FALSE, FALSE, sizeof(Scope));
    add_scope(scopes, node_get(listed, test->name));
    g_autofree char *path = g_strconcat(problem->data_folder, "/", test->name, ".yaml", NULL);
    if (loading->format != FORMAT_LEGACY && strcmp(test->name, "judge") != 0 &&
        file_is_regular(path)) {
        const Node *own = problem_load_document(problem, path, error);
        if (!own ||
            (loading->format == FORMAT_PLAIN && !setting_check_keys(own, KEYS + 2, error))) {
            return NULL;
        }
        add_scope(scopes, own);
    }
    for (size_t index = loading->listed_globs->len; index-- > 0;) {
        const char *glob = loading->listed_globs->pdata[index];
        if (g_pattern_match_simple(glob, test->name)) {
            add_scope(scopes, node_get(listed, glob));
        }
    }
    for (size_t index = 0; index < scopes->len; index++) {
        Scope *scope = &g_array_index(scopes, Scope, index);
        scope->outer = index + 1 < scopes->len ? scope + 1 : outer;
    }
    return g_steal_pointer(&scopes);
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

/* A path, a list of paths, or a map from a name to its text. */
static bool read_files(Loading *loading, Test *test, const Node *files, GError **error)
{
    if (files && files->kind == NODE_TEXT) {
        return add_given_file(loading, test, files, error);
    }
    for (size_t index = 0; index < node_length(files); index++) {
        const Node *item = node_item(files, index);
        const char *name = files && files->kind == NODE_MAP ? node_key(files, index) : NULL;
        const char *text = "";
        if (!(name ? check_path(item, "a file", name, error) &&
                         setting_text(files, name, &text, error)
                   : add_given_file(loading, test, item, error))) {
            return false;
        }
        if (name) {
            g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
            bundle_put(test->files, name, content);
        }
    }
    return true;
}

static void expect_file(Test *test, const char *folder, const char *name)
{
    ExpectedFile file = {g_strdup(name), g_build_filename(folder, name, NULL)};
    g_array_append_val(test->expected_files, file);
}

/* What the judge made for an earlier `output_files` is no longer expected. */
static bool expect_stored_files(const Loading *loading, Test *test, const char *folder,
                                GError **error)
{
    g_autoptr(Bundle) files = file_is_folder(folder) ? gather_folder(folder, error) : bundle_new();
    for (size_t index = 0; files && index < files->len; index++) {
        const char *name = bundle_file(files, index)->name;
        g_autofree char *recorded = g_strconcat(test->name, EXPECTED_FOLDER "/", name, NULL);
        if (!ledger_owns(loading->ledger, recorded) && !g_str_has_suffix(name, ".edited")) {
            expect_file(test, folder, name);
        }
    }
    return files != NULL;
}

/* The answer of a test that is simply stored stays its own. */
static void ask_solver(const Loading *loading, Test *test)
{
    if (!test->recipe) {
        test->recipe = g_new0(Recipe, 1);
        test->recipe->origin = g_strdup(test->input_path);
        test->recipe->keeps_answer = true;
    }
    test->recipe->solver = test->recipe->solver ?: g_strdup(loading->usual_solver);
}

static bool read_expected_files(Loading *loading, Test *test, const Node *settings, GError **error)
{
    g_autofree char *folder =
        g_strconcat(loading->problem->data_folder, "/", test->name, EXPECTED_FOLDER, NULL);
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
        if (!check_path(node, "an output file", *name, error)) {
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

static bool read_exit_status(const Node *settings, int *status, GError **error)
{
    const Node *node = node_get(settings, "exit_status");
    bool is_any = node && node->text && g_ascii_strcasecmp(node->text, "any") == 0;
    if (is_any || (node && node->text && g_ascii_strcasecmp(node->text, "nonzero") == 0)) {
        *status = is_any ? EXIT_ANY : EXIT_NONZERO;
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

bool cases_read(Loading *loading, Test *test, const Scope *scope, GError **error)
{
    g_autofree char *files =
        g_strconcat(loading->problem->data_folder, "/", test->name, ".files", NULL);
    bool is_extended = loading->format != FORMAT_LEGACY || loading->has_own_settings;
    test->files_folder = is_extended && file_is_folder(files) ? g_steal_pointer(&files) : NULL;
    test->is_sample = loading_is_sample(test->name);
    if (!read_flag(scope, "sample", &test->is_sample, error)) {
        return false;
    }
    test->full_feedback = test->is_sample;
    return setting_words(scope_giving(scope, "args"), "args", &test->arguments, error) &&
           read_flag(scope, "full_feedback", &test->full_feedback, error) &&
           read_flag(scope, "check_leaks", &test->checks_leaks, error) &&
           read_marks(loading, test, scope, error) &&
           read_exit_status(scope_giving(scope, "exit_status"), &test->exit_status, error) &&
           read_files(loading, test, node_get(scope_giving(scope, "files"), "files"), error) &&
           (!is_extended ||
            read_expected_files(loading, test, scope_giving(scope, "output_files"), error));
}

static void warn_of_idle_patterns(const Loading *loading)
{
    Problem *problem = loading->problem;
    for (size_t index = 0; index < node_length(loading->listed_tests); index++) {
        const Node *key = loading->listed_tests->keys->pdata[index];
        bool used = !is_glob(key->text);
        for (size_t test = 0; test < problem->tests->len && !used; test++) {
            used = g_pattern_match_simple(key->text, problem_test(problem, test)->name);
        }
        if (!used) {
            problem_warn(problem, "%s:%d: \"%s\" matches no test", key->file, key->line, key->text);
        }
    }
}

/* Backwards, so that each group's members have their totals before it does. */
void cases_finish(Loading *loading)
{
    Problem *problem = loading->problem;
    warn_of_idle_patterns(loading);
    if (!problem->course.has_marks) {
        return;
    }
    problem->is_scored = true;
    problem->best_score = NAN;
    problem->limits.timeouts = loading->timeouts;
    for (size_t index = problem->groups->len; index-- > 0;) {
        Group *group = problem->groups->pdata[index];
        g_strfreev(group->scoring.grader_flags);
        group->scoring = (Scoring){
            .score_rule = SCORE_SUM,
            .accept_score = loading->usual_points,
            .validator_score = VALIDATOR_SCORE_OPTIONAL,
            .required = group->scoring.required,
        };
        group->scoring.max_score = scoring_best(group);
        group->is_subtask = false;
    }
}
