/* judge.yaml: the judge's own settings, beside a package or in a plain folder. */
#include "base/file.h"
#include "problem/load.h"
#include "problem/loading.h"

#include <stdlib.h>

static const char *const KEYS[] = {
    "solver",    "testdata", "time_limit",   "memory_limit", "output_limit", "processes",
    "languages", "flags",    "compare",      "exact_bytes",  "scoring",      "function",
    "input",     "output",   "random_tests", NULL,
};

static bool read_path(Loading *loading, const Node *settings, const char *key, char **path,
                      GError **error)
{
    const char *text = NULL;
    if (!setting_text(settings, key, &text, error)) {
        return false;
    }
    if (!text) {
        return true;
    }
    g_autofree char *real = realpath(loading->problem->folder, NULL);
    g_free(*path);
    *path = g_canonicalize_filename(text, real);
    return !loading->problem->from_archive || file_is_within(*path, real) ||
           node_error(node_get(settings, key), error, "%s must not lead out of the archive", key);
}

static bool read_paths(Loading *loading, const Node *settings, GError **error)
{
    Problem *problem = loading->problem;
    if (!read_path(loading, settings, "solver", &problem->solver, error) ||
        !read_path(loading, settings, "testdata", &problem->data_folder, error)) {
        return false;
    }
    return !problem->solver || g_file_test(problem->solver, G_FILE_TEST_EXISTS) ||
           node_error(node_get(settings, "solver"), error, "the solver %s does not exist",
                      problem->solver);
}

static bool read_flags(Problem *problem, const Node *settings, GError **error)
{
    if (!setting_map(settings, "flags", &problem->flags, error)) {
        return false;
    }
    for (size_t index = 0; index < node_length(problem->flags); index++) {
        g_auto(GStrv) words = NULL;
        if (!setting_words(problem->flags, node_key(problem->flags, index), &words, error)) {
            return false;
        }
    }
    return true;
}

static bool add_compare_flag(GStrvBuilder *flags, const Node *compare, const char *key,
                             GError **error)
{
    if (!g_str_has_prefix(key, "float")) {
        bool on = false;
        if (!setting_flag(compare, key, &on, error)) {
            return false;
        }
        g_strv_builder_add_many(flags, on ? key : NULL, NULL);
        return true;
    }
    double tolerance = -1;
    if (!setting_number(compare, key, (Range){0, 1e18, "a number"}, &tolerance, error)) {
        return false;
    }
    if (tolerance >= 0) {
        g_strv_builder_add_many(flags, key, node_get(compare, key)->text, NULL);
    }
    return true;
}

/* Either a map, or the flags as a package would write them. */
static bool read_compare(Loading *loading, const Node *settings, GError **error)
{
    static const char *const FLAGS[] = {
        "case_sensitive",           "space_change_sensitive",   "float_tolerance",
        "float_absolute_tolerance", "float_relative_tolerance", NULL,
    };
    const Node *compare = node_get(settings, "compare");
    if (compare && compare->kind == NODE_MAP) {
        g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
        for (size_t index = 0; index < node_length(compare); index++) {
            if (!setting_check_key(compare, index, FLAGS, error) ||
                !add_compare_flag(flags, compare, node_key(compare, index), error)) {
                return false;
            }
        }
        loading->compare_flags = g_strv_builder_end(flags);
        return true;
    }
    CompareOptions options;
    g_autoptr(GError) cause = NULL;
    return setting_words(settings, "compare", &loading->compare_flags, error) &&
           (compare_options_parse(&options, (const char *const *)loading->compare_flags, &cause) ||
            node_error(compare, error, "%s", cause->message));
}

static bool read_description(Loading *loading, const Node *settings, GError **error)
{
    const Node *wanted = node_get(settings, "random_tests");
    unsigned count = 0;
    if (!description_read(settings, &loading->problem->description, error) ||
        !setting_count(settings, "random_tests", (Range){0, 999, "a number"}, &count, error)) {
        return false;
    }
    const Description *description = loading->problem->description;
    loading->random_tests = wanted ? (int)count : -1;
    /* Two right solutions seldom round alike. */
    if (description && description->output.base == BASE_DOUBLE && !loading->compare_flags) {
        loading->compare_flags = setting_split("float_tolerance 1e-6");
    }
    return !wanted || description || node_error(wanted, error, "random_tests needs \"input\" too");
}

bool settings_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    static const char *const DIALECTS[] = {"kattis", "domjudge", NULL};
    ProblemLimits *limits = &problem->limits;
    g_autofree char *path = loading_path(loading, "judge.yaml");
    loading->has_own_settings = file_is_regular(path);
    const Node *settings = problem_load_document(problem, path, error);
    if (node_get(settings, "time_limit")) {
        limits->source = TIME_LIMIT_STORED;
    }
    return settings && setting_check_keys(settings, KEYS, error) &&
           read_paths(loading, settings, error) &&
           setting_number(settings, "time_limit", TIME_LIMIT_RANGE, &limits->seconds, error) &&
           setting_number(settings, "memory_limit", MEMORY_LIMIT_RANGE, &limits->memory_mib,
                          error) &&
           setting_number(settings, "output_limit", MEMORY_LIMIT_RANGE, &limits->output_mib,
                          error) &&
           setting_count(settings, "processes", PROCESSES_RANGE, &limits->processes, error) &&
           setting_flag(settings, "exact_bytes", &problem->exact_bytes, error) &&
           setting_choice(settings, "scoring", DIALECTS, &loading->dialect, error) &&
           setting_words(settings, "languages", &problem->languages, error) &&
           read_flags(problem, settings, error) && read_compare(loading, settings, error) &&
           read_description(loading, settings, error);
}
