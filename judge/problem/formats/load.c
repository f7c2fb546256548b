#include "problem/formats/load.h"

#include "base/file.h"
#include "base/text.h"
#include "problem/formats/format_table.h"
#include "problem/formats/judge_yaml/unit_tests.h"
#include "problem/output_only.h"
#include "problem/test_links.h"

/* A misspelt key is often the reason for a failure, so the first warning goes with it. */
static bool fail_with_first_warning(const Problem *problem, const GError *cause, GError **error)
{
    g_autofree char *message = problem_show(problem, cause->message);
    if (problem->warnings->len == 0) {
        g_set_error_literal(error, cause->domain, cause->code, message);
    } else {
        g_set_error(error, cause->domain, cause->code, "%s\nnote: %s", message,
                    (const char *)problem->warnings->pdata[0]);
    }
    return false;
}

static bool read_problem(Problem *problem, const ProblemFormat *format, LoadPurpose purpose,
                         GError **error)
{
    problem->format = &format->rules;

    g_auto(Loading) loading = loading_start(problem);
    loading.wants_recipes = purpose == LOAD_TO_GENERATE;
    loading.wants_marks = purpose == LOAD_TO_GRADE;
    g_autoptr(GError) cause = NULL;
    bool loaded =
        format_table_check_marker_names(problem->folder, &cause) && format->load(&loading, &cause);

    if (loading.escape->len > 0) {
        return error_input(error, "%s: the path \"%s\" leads out of the archive",
                           problem->shown_folder, loading.escape->str);
    }
    if (!loaded) {
        return fail_with_first_warning(problem, cause, error);
    }
    if (problem->suite.files) {
        unit_tests_await_listing(&loading);
    } else {
        test_links_set(problem);
    }
    if (problem->is_output_only && purpose == LOAD_TO_GRADE) {
        return error_input(error,
                           "%s: an output-only problem cannot be an assignment's task; put it in a "
                           "contest, or use `judge run`",
                           problem->shown_folder);
    }
    return !problem->is_output_only || output_only_check(problem, error);
}

static Problem *new_problem(const ProblemLocation *location)
{
    Problem *problem = problem_new(location->name, location->folder);
    g_free(problem->shown_folder);
    problem->shown_folder = g_strdup(location->shown);
    problem->from_archive = location->from_archive;
    return problem;
}

static Problem *load_folder(const ProblemLocation *location, const ProblemFormat *format,
                            LoadPurpose purpose, GError **error)
{
    g_autoptr(Problem) problem = new_problem(location);
    if (!read_problem(problem, format, purpose, error)) {
        return NULL;
    }
    return g_steal_pointer(&problem);
}

/* Whether it has tests as a plain problem. With `is_meant`, even one that fails to load. */
static bool has_own_tests(const ProblemLocation *location, bool is_meant)
{
    const ProblemFormat *plain = format_table_plain();
    g_autoptr(Problem) problem = new_problem(location);
    problem->format = &plain->rules;
    g_auto(Loading) loading = loading_start(problem);
    if (!plain->load(&loading, NULL) && !is_meant) {
        return false;
    }
    return problem->tests->len > 0 || g_hash_table_size(loading.tests) > 0;
}

static Problem *load_converted(const ProblemLocation *location, const ProblemFormat *format,
                               LoadPurpose purpose, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *folder = conversion_run(format->convert, location->folder, &cause);
    if (!folder) {
        g_autoptr(GString) message = g_string_new(cause->message);
        text_replace_all(message, location->folder, location->shown);
        g_set_error_literal(error, cause->domain, cause->code, message->str);
        return NULL;
    }
    /* As with an archive, the user does not know this folder, and no path may lead out of it. */
    ProblemLocation plain = {location->name, folder, location->shown, .from_archive = true};
    Problem *problem = load_folder(&plain, format_table_plain(), purpose, error);
    if (problem && problem->suite.origin) {
        g_free(problem->suite.origin);
        problem->suite.origin = g_build_filename(
            location->shown, format_table_find_marker(format, location->folder), NULL);
    }
    return problem;
}

/* A folder with tests of its own is a plain problem, whatever else lies in it. */
static Problem *load_marked(const ProblemLocation *location, const ProblemFormat *format,
                            LoadPurpose purpose, GError **error)
{
    g_autofree char *settings = g_build_filename(location->folder, "judge.yaml", NULL);
    bool has_settings = file_is_regular(settings);
    if (!has_own_tests(location, has_settings)) {
        return load_converted(location, format, purpose, error);
    }
    const char *marker = format_table_find_marker(format, location->folder);
    if (!has_settings) {
        error_input(error,
                    "%s: has both files of tests and a %s. To judge by those files, add an empty "
                    "judge.yaml; to judge by the other, put \"testdata: " CONVERTED_TESTS
                    "\" in it",
                    location->shown, marker);
        return NULL;
    }
    Problem *problem = load_folder(location, format_table_plain(), purpose, error);
    if (problem) {
        problem_warn(problem, "%s/%s: is not read, since the folder has tests of its own",
                     location->folder, marker);
    }
    return problem;
}

Problem *problem_load_at(const ProblemLocation *location, LoadPurpose purpose, GError **error)
{
    const ProblemFormat *format = format_table_recognise(location->folder);
    if (format->convert) {
        return load_marked(location, format, purpose, error);
    }
    return load_folder(location, format, purpose, error);
}

Problem *problem_load(const char *argument, LoadPurpose purpose, GError **error)
{
    g_autoptr(ProblemLocation) location = find_problem(argument, error);
    if (!location || !find_check_is_one_problem(location, error)) {
        return NULL;
    }
    return problem_load_at(location, purpose, error);
}
