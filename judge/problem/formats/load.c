#include "problem/formats/load.h"

#include "base/file.h"
#include "base/yaml/settings_name.h"
#include "problem/formats/loading.h"

const Range TIME_LIMIT_RANGE = {0.001, 3600, "a number of seconds"};
const Range MEMORY_LIMIT_RANGE = {1, 1024 * 1024, "a number of MiB"};
const Range PROCESSES_RANGE = {1, 256, "a number of processes"};

enum { PLAIN_SECONDS = 1, PLAIN_IMPORT_SECONDS = 4, PLAIN_MEMORY_MIB = 256 };

/* These choose the format, so a misnamed one would have the problem judged by other rules. */
static bool check_format_files(const Loading *loading, GError **error)
{
    g_autofree char *yaml = loading_path(loading, "problem.yaml");
    g_autofree char *xml = loading_path(loading, "problem.xml");
    if (!settings_name_check(yaml, error)) {
        return false;
    }
    return file_is_regular(yaml) || settings_name_check(xml, error);
}

static bool read_kattis_or_plain(Loading *loading, GError **error)
{
    if (!check_format_files(loading, error)) {
        return false;
    }
    Problem *problem = loading->problem;
    bool is_package = find_is_kattis_package(problem->folder);
    problem->data_folder = is_package ? loading_path(loading, "data") : g_strdup(problem->folder);
    problem->limits.seconds = PLAIN_SECONDS;
    problem->limits.import_seconds = is_package ? 0 : PLAIN_IMPORT_SECONDS;
    problem->limits.memory_mib = PLAIN_MEMORY_MIB;
    problem->course.is_plain = !is_package;
    bool loaded = (!is_package || metadata_load(loading, error)) && programs_load(loading, error) &&
                  domjudge_load(loading, error) && settings_load(loading, error);
    if (!loaded) {
        return false;
    }
    answers_find_solver(loading);
    problem->examples_want_pypy = is_package && !loading->has_own_settings;
    return inventory_load(loading, error) && tree_choose_rules(loading, error) &&
           submissions_load(loading, error) && tree_build(loading, error) &&
           answers_choose(loading, error);
}

static bool is_polygon(const Loading *loading)
{
    g_autofree char *xml = loading_path(loading, "problem.xml");
    g_autofree char *yaml = loading_path(loading, "problem.yaml");
    return file_is_regular(xml) && !file_is_regular(yaml);
}

static bool read_problem(Loading *loading, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Problem *problem = loading->problem;
    bool loaded =
        is_polygon(loading) ? polygon_load(loading, &cause) : read_kattis_or_plain(loading, &cause);
    if (loading->escape->len > 0) {
        return error_input(error, "%s: the path \"%s\" leads out of the archive",
                           problem->shown_folder, loading->escape->str);
    }
    if (!loaded) {
        /* A misspelt key is often the reason. */
        g_autofree char *shown = problem_show(problem, cause->message);
        const char *warning = problem->warnings->len > 0 ? problem->warnings->pdata[0] : NULL;
        g_set_error(error, cause->domain, cause->code, "%s%s%s", shown, warning ? "\nnote: " : "",
                    warning ?: "");
        return false;
    }
    problem->format = loading->format;
    problem_link_tests(problem);
    return true;
}

static Loading loading_start(Problem *problem, LoadPurpose purpose)
{
    return (Loading){
        .problem = problem,
        .wants_recipes = purpose == LOAD_TO_GENERATE,
        .wants_marks = purpose == LOAD_TO_GRADE,
        .escape = g_string_new(NULL),
        .scored_as = SCORED_AS_UNSTATED,
        .random_tests = -1,
        .listed_globs = g_ptr_array_new(),
        .tests = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)test_free),
        .group_settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .given_files =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
    };
}

static void loading_clear(Loading *loading)
{
    g_string_free(loading->escape, TRUE);
    g_strfreev(loading->validator_flags);
    g_strfreev(loading->compare_flags);
    g_ptr_array_unref(loading->listed_globs);
    g_clear_pointer(&loading->ledger, generated_record_free);
    g_clear_pointer(&loading->data_files, g_ptr_array_unref);
    g_clear_pointer(&loading->stored, g_hash_table_unref);
    g_hash_table_unref(loading->tests);
    g_hash_table_unref(loading->group_settings);
    g_clear_pointer(&loading->given_paths, g_hash_table_unref);
    g_hash_table_unref(loading->given_files);
    g_free(loading->usual_solver);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loading, loading_clear)

Problem *problem_load_at(const Place *place, LoadPurpose purpose, GError **error)
{
    g_autoptr(Problem) problem = problem_new(place->name, place->folder);
    g_free(problem->shown_folder);
    problem->shown_folder = g_strdup(place->shown);
    problem->from_archive = place->from_archive;
    g_auto(Loading) loading = loading_start(problem, purpose);
    return read_problem(&loading, error) ? g_steal_pointer(&problem) : NULL;
}

Problem *problem_load(const char *argument, LoadPurpose purpose, GError **error)
{
    g_autoptr(Place) place = find_problem(argument, error);
    if (!place || !find_check_is_one_problem(place, error)) {
        return NULL;
    }
    return problem_load_at(place, purpose, error);
}
