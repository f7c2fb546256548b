#include "problem/formats/judge_yaml/unit_tests.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "language/lexer/tokens.h"
#include "problem/formats/judge_yaml/listed_tests.h"
#include "problem/formats/judge_yaml/test_points.h"
#include "problem/formats/judge_yaml/test_settings.h"
#include "problem/test_links.h"

#define LOADING_KEY "loading"

enum {
    MAX_FILE_BYTES = 32 * 1024 * 1024,
    DEFAULT_SECONDS = 2,
    DEFAULT_PROCESSES = 16, /* a test may start the author's program, and a framework may fork */
};

static void add_file(UnitSuite *suite, const char *name, GBytes *content)
{
    bool is_source = tokens_syntax_of(name) != SYNTAX_UNKNOWN;
    g_autoptr(GBytes) clean = is_source ? saved_text_clean_source(content) : g_bytes_ref(content);
    bundle_put(suite->files, name, clean);
}

/* Its path in the problem's folder, "" for that folder, or for one outside just its name. */
static char *name_in_suite(const Problem *problem, const char *path)
{
    g_autofree char *folder = g_canonicalize_filename(problem->folder, NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (!file_is_within(absolute, folder)) {
        return g_path_get_basename(absolute);
    }
    const char *rest = absolute + strlen(folder);
    return g_strdup(rest + (*rest == '/'));
}

static bool add_folder(UnitSuite *suite, const char *name, const char *path, GError **error)
{
    g_autoptr(Bundle) files = gather_folder(path, error);
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *inner = g_build_filename(name, file->name, NULL);
        add_file(suite, inner, file->content);
    }
    return files != NULL;
}

bool unit_tests_add_path(Loading *loading, const Node *origin, const char *relative, GError **error)
{
    Problem *problem = loading->problem;
    UnitSuite *suite = &problem->suite;
    if (!suite->files) {
        suite->files = bundle_new();
        suite->origin = g_strdup_printf("%s:%d", origin->file, origin->line);
    }
    bool is_absolute = g_path_is_absolute(relative) && !problem->from_archive;
    g_autofree char *path = is_absolute ? g_strdup(relative) : loading_path(loading, relative);
    g_autofree char *name = name_in_suite(problem, path);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *solver = g_canonicalize_filename(problem->solver ?: problem->folder, NULL);
    if (!*name || file_is_within(solver, absolute)) {
        return node_error(origin, error,
                          "%s holds the solver or the whole problem, which submissions would then "
                          "get; list the test files, or a folder of their own",
                          relative);
    }
    if (file_is_folder(path)) {
        return add_folder(suite, name, path, error);
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) content = file_read(path, MAX_FILE_BYTES, &cause);
    if (!content) {
        return node_error(origin, error, "%s", cause->message);
    }
    add_file(suite, name, content);
    return true;
}

static bool check_absent(const Node *settings, const char *key, GError **error)
{
    const Node *value = node_get(settings, key);
    return !value || node_error(value, error, "%s needs unit_tests too", key);
}

bool unit_tests_load(Loading *loading, const Node *settings, GError **error)
{
    const Node *list = node_get(settings, "unit_tests");
    if (!list) {
        return check_absent(settings, "run_disabled", error) &&
               check_absent(settings, "accept_skipped", error);
    }
    Problem *problem = loading->problem;
    if (!problem->course.is_plain) {
        return node_error(list, error, "unit_tests needs a plain problem, and this is a %s package",
                          problem->format->name);
    }
    bool is_list = list->kind == NODE_LIST && node_length(list) > 0;
    for (size_t index = 0; index < (is_list ? node_length(list) : 1); index++) {
        const Node *item = is_list ? node_item(list, index) : list;
        if (item->kind != NODE_TEXT) {
            return node_mismatch(item, "unit_tests", "a list of files or folders", error);
        }
        if (!unit_tests_add_path(loading, item, item->text, error)) {
            return false;
        }
    }
    if (!node_get(settings, "time_limit")) {
        problem->limits.seconds = DEFAULT_SECONDS;
    }
    if (!node_get(settings, "processes")) {
        problem->limits.processes = DEFAULT_PROCESSES;
    }
    return setting_flag(settings, "run_disabled", &problem->suite.runs_disabled, error) &&
           setting_flag(settings, "accept_skipped", &problem->suite.accepts_skipped, error);
}

bool unit_tests_own(const Loading *loading, const char *path)
{
    const Problem *problem = loading->problem;
    if (!problem->suite.files) {
        return false;
    }
    g_autofree char *name = name_in_suite(problem, path);
    g_autofree char *real = realpath(path, NULL);
    return bundle_find(problem->suite.files, name) ||
           (problem->solver && g_strcmp0(real, problem->solver) == 0);
}

static void loading_free(void *data)
{
    loading_clear(data);
    g_free(data);
}

void unit_tests_await_listing(Loading *loading)
{
    Problem *problem = loading->problem;
    problem->suite.solver = g_strdup(loading->usual_solver);
    g_dataset_set_data_full(problem, LOADING_KEY, g_memdup2(loading, sizeof *loading),
                            loading_free);
    *loading = loading_start(problem);
}

bool unit_tests_are_awaited(const Problem *problem)
{
    return g_dataset_get_data(problem, LOADING_KEY) != NULL;
}

static void count_name(GHashTable *counts, char *name)
{
    g_hash_table_insert(counts, name,
                        GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(counts, name)) + 1));
}

/* How many tests would have each short name. */
static GHashTable *count_names(const Problem *problem, const GArray *listing)
{
    GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < problem->tests->len; index++) {
        count_name(counts, problem_test(problem, index)->name);
    }
    for (size_t index = 0; index < listing->len; index++) {
        count_name(counts, g_array_index(listing, ListedUnitTest, index).short_name);
    }
    return counts;
}

/* What the sources of a whole suite say in Gradescope's way. */
typedef struct {
    bool has_weights;
    bool has_visibilities;
} SuiteAnnotations;

static SuiteAnnotations find_annotations(const GArray *listing)
{
    SuiteAnnotations found = {0};
    for (size_t index = 0; index < listing->len; index++) {
        const ListedUnitTest *listed = &g_array_index(listing, ListedUnitTest, index);
        found.has_weights |= *listed->weight != '\0';
        found.has_visibilities |= *listed->visibility != '\0';
    }
    return found;
}

/* As on Gradescope, a test of a weighted suite is worth nothing without a weight of its own. */
static bool read_weight(const Loading *loading, const ListedUnitTest *listed, Test *test,
                        GError **error)
{
    Problem *problem = loading->problem;
    problem->course.has_marks = true;
    if (!*listed->weight) {
        test->points = node_get(problem->settings, "points") ? NAN : 0;
        return true;
    }
    if (!setting_parse_number(listed->weight, POINTS_RANGE, &test->points)) {
        return error_input(error, "%s: the weight of %s must be %s, not \"%s\"", listed->unit.file,
                           test->name, POINTS_RANGE.wanted, listed->weight);
    }
    return true;
}

/* As on Gradescope, a test is visible unless it says otherwise. */
static bool read_visibility(const ListedUnitTest *listed, Test *test, GError **error)
{
    static const char *const WITHHELD[] = {"hidden", "after_due_date", "after_published"};
    for (size_t index = 0; index < G_N_ELEMENTS(WITHHELD); index++) {
        if (strcmp(listed->visibility, WITHHELD[index]) == 0) {
            test->unit.withheld = WITHHELD[index];
            return true;
        }
    }
    test->full_feedback = !*listed->visibility || strcmp(listed->visibility, "visible") == 0;
    if (test->full_feedback || strcmp(listed->visibility, "secret") == 0) {
        return true;
    }
    return error_input(error,
                       "%s: the visibility of %s must be visible, hidden, after_due_date or "
                       "after_published, not \"%s\"",
                       listed->unit.file, test->name, listed->visibility);
}

static bool add_test(Loading *loading, const ListedUnitTest *listed, const char *name,
                     SuiteAnnotations annotations, GError **error)
{
    Problem *problem = loading->problem;
    const UnitTest *unit = &listed->unit;
    Test *test = test_new(name);
    problem_add_test(problem, problem->root, test);
    test->unit = (UnitTest){g_strdup(unit->id), g_strdup(unit->file), g_strdup(unit->place),
                            .title = g_strdup(unit->title)};
    test->description = test->unit.title;
    if (annotations.has_weights && !read_weight(loading, listed, test, error)) {
        return false;
    }
    bool is_annotated = annotations.has_weights || annotations.has_visibilities;
    if ((is_annotated && !read_visibility(listed, test, error)) ||
        !test_settings_read_unit(loading, test, error)) {
        return false;
    }
    if (annotations.has_weights && !*listed->weight && test->points == 0) {
        problem_warn(problem, "%s: %s has no weight, so it is worth no points", unit->file, name);
    }
    test->unit.is_shown = test_shows_data(problem, test);
    return true;
}

/* pytest puts a case's arguments into its name, which students see. */
static void number_secret_cases(const Problem *problem)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->unit.id && !test->unit.is_shown && strchr(test->name, '[') &&
            tokens_syntax_of(test->unit.file) == SYNTAX_PYTHON) {
            g_ptr_array_add(cases, test);
        } else {
            g_hash_table_add(taken, test->name);
        }
    }
    g_autofree char *function = NULL;
    size_t number = 0;
    for (size_t index = 0; index < cases->len; index++) {
        Test *test = cases->pdata[index];
        if (!function || !g_str_has_prefix(test->name, function)) {
            g_free(function);
            function = g_strndup(test->name, strcspn(test->name, "[") + 1);
            number = 0;
        }
        do {
            g_free(test->name);
            test->name = g_strdup_printf("%s%zu]", function, ++number);
        } while (g_hash_table_contains(taken, test->name));
        g_hash_table_add(taken, test->name);
    }
}

static bool add_all(Loading *loading, const GArray *listing, GError **error)
{
    g_autoptr(GHashTable) counts = count_names(loading->problem, listing);
    SuiteAnnotations annotations = find_annotations(listing);
    for (size_t index = 0; index < listing->len; index++) {
        const ListedUnitTest *listed = &g_array_index(listing, ListedUnitTest, index);
        bool is_unique = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, listed->short_name)) == 1;
        if (!add_test(loading, listed, is_unique ? listed->short_name : listed->unit.id,
                      annotations, error)) {
            return false;
        }
    }
    /* The framework runs them all anyway, and each has something of its own to say. */
    loading->problem->root->scoring.stops_at_failure = false;
    listed_tests_warn_of_unused_patterns(loading);
    if (!listed_tests_check_all_exist(loading, error)) {
        return false;
    }
    number_secret_cases(loading->problem);
    return test_points_apply(loading, error);
}

bool unit_tests_add_listed(Problem *problem, const GArray *listing, GError **error)
{
    bool is_added = add_all(g_dataset_get_data(problem, LOADING_KEY), listing, error);
    g_dataset_remove_data(problem, LOADING_KEY);
    if (is_added) {
        test_links_set(problem);
    }
    return is_added;
}
