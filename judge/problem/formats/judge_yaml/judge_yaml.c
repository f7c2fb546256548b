#include "problem/formats/judge_yaml/judge_yaml.h"

#include "base/file.h"
#include "base/gather.h"
#include "base/notebook.h"
#include "base/pattern.h"
#include "problem/catalogue.h"
#include "problem/description/description_yaml.h"
#include "problem/formats/judge_yaml/code_rules.h"
#include "problem/formats/judge_yaml/comparison.h"
#include "problem/formats/judge_yaml/listed_groups.h"
#include "problem/formats/judge_yaml/listed_libraries.h"
#include "problem/formats/judge_yaml/own_checker.h"
#include "problem/formats/judge_yaml/test_settings.h"
#include "problem/formats/judge_yaml/unit_tests.h"
#include "problem/formats/limit_ranges.h"
#include "problem/formats/named_files.h"

#include <stdlib.h>

static const char *const KEYS[] = {
    "solver",       "testdata",       "time_limit",   "memory_limit", "output_limit",
    "processes",    "languages",      "flags",        "compare",      "exact_bytes",
    "scoring",      DESCRIPTION_KEYS, "random_tests", "tests",        "points",
    "max_timeouts", "sanitize",       "make",         "entrypoint",   "reveal",
    "libraries",    "unit_tests",     "banned",       "required",     "random_seed",
    "run_disabled", "accept_skipped", "groups",       "checker",      "input_file",
    "output_file",  "output_only",    "difficulty",   "topics",       NULL,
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
    if (loading->problem->from_archive && !file_is_within(*path, real)) {
        return node_error(node_get(settings, key), error, "%s must not lead out of the archive",
                          key);
    }
    return true;
}

static bool read_paths(Loading *loading, const Node *settings, GError **error)
{
    Problem *problem = loading->problem;
    if (!read_path(loading, settings, "solver", &problem->solver, error) ||
        !read_path(loading, settings, "testdata", &problem->data_folder, error)) {
        return false;
    }
    if (problem->solver && !g_file_test(problem->solver, G_FILE_TEST_EXISTS)) {
        return node_error(node_get(settings, "solver"), error, "the solver %s does not exist",
                          problem->solver);
    }
    return true;
}

static bool read_flags(Problem *problem, const Node *settings, GError **error)
{
    const Node *map = NULL;
    if (!setting_map(settings, "flags", &map, error)) {
        return false;
    }
    for (size_t index = 0; index < node_length(map); index++) {
        g_auto(GStrv) words = NULL;
        if (!setting_words(map, node_key(map, index), &words, error)) {
            return false;
        }
        const Node *item = node_item(map, index);
        LanguageFlags flags = {g_strdup(node_key(map, index)), setting_words_of(item),
                               g_strdup_printf("%s:%d", item->file, item->line)};
        g_array_append_val(problem->flags, flags);
    }
    return true;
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
    if (description) {
        comparison_suit_results(loading, settings, description);
    }
    if (wanted && !description) {
        return node_error(wanted, error, "random_tests needs \"input\" too");
    }
    return true;
}

static bool read_marks(Loading *loading, const Node *settings, GError **error)
{
    loading->problem->course.has_marks = node_get(settings, "points") != NULL;
    loading->usual_points = 1;
    return setting_number(settings, "points", POINTS_RANGE, &loading->usual_points, error) &&
           setting_count(settings, "max_timeouts", (Range){0, 1e6, "a number"},
                         &loading->problem->limits.timeouts, error);
}

/* "make: true" is a likely guess, and would look for a program of that name. */
static bool read_make(Coursework *course, const Node *settings, GError **error)
{
    if (!setting_text(settings, "make", &course->make, error)) {
        return false;
    }
    if (course->make && pattern_matches("^(true|false|yes|no)$", PATTERN_CASELESS, course->make)) {
        return node_mismatch(node_get(settings, "make"), "make",
                             "the name of the program that the Makefile builds", error);
    }
    return true;
}

static bool read_course(Loading *loading, const Node *settings, GError **error)
{
    static const char *const REVEALS[] = {"names", "samples", "all", NULL};
    Coursework *course = &loading->problem->course;
    g_autofree char *starter = loading_path(loading, "starter");
    if (file_is_folder(starter)) {
        course->starter = gather_folder(starter, error);
        if (!course->starter) {
            return false;
        }
        notebook_convert_all(course->starter);
    }
    int reveal = REVEAL_NAMES;
    if (!setting_choice(settings, "reveal", REVEALS, &reveal, error)) {
        return false;
    }
    loading->problem->reveal = (Reveal)reveal;
    return setting_map(settings, "tests", &loading->listed_tests, error) &&
           read_marks(loading, settings, error) && listed_groups_check(loading, settings, error) &&
           setting_flag(settings, "sanitize", &course->sanitize, error) &&
           read_make(course, settings, error) &&
           code_rules_load(loading->problem, settings, error) &&
           setting_text(settings, "entrypoint", &course->entrypoint, error);
}

static bool read_limits(ProblemLimits *limits, const Node *settings, GError **error)
{
    /* A time limit here replaces all that the package says about time. */
    if (node_get(settings, "time_limit")) {
        problem_limits_set_seconds(limits, 0);
    }
    return setting_number(settings, "time_limit", TIME_LIMIT_RANGE, &limits->seconds, error) &&
           setting_number(settings, "memory_limit", MEMORY_LIMIT_RANGE, &limits->memory_mib,
                          error) &&
           setting_number(settings, "output_limit", MEMORY_LIMIT_RANGE, &limits->output_mib,
                          error) &&
           setting_count(settings, "processes", PROCESSES_RANGE, &limits->processes, error);
}

static bool read_judging(Loading *loading, const Node *settings, GError **error)
{
    static const char *const SCORERS[] = {"kattis", "domjudge", "pass-fail", NULL};
    Problem *problem = loading->problem;
    return setting_flag(settings, "exact_bytes", &problem->exact_bytes, error) &&
           setting_choice(settings, "scoring", SCORERS, &loading->scored_as, error) &&
           setting_words(settings, "languages", &problem->languages, error) &&
           read_flags(problem, settings, error) && own_checker_load(loading, settings, error) &&
           comparison_load(loading, settings, error);
}

static bool read_named_files(Loading *loading, const Node *settings, GError **error)
{
    static const char *const OTHER_KINDS[] = {"function", "class", "unit_tests", NULL};
    Problem *problem = loading->problem;
    const Node *named = node_get(settings, "input_file") ?: node_get(settings, "output_file");
    if (!named) {
        return true;
    }
    for (const char *const *key = OTHER_KINDS; *key; key++) {
        if (node_get(settings, *key)) {
            return node_error(named, error, "a problem with \"%s\" cannot name such a file", *key);
        }
    }
    if (loading->is_interactive || problem->limits.passes > 1) {
        return node_error(named, error, "an interactive or multi-pass problem cannot name a file");
    }
    problem->must_use_files = true;
    loading->compare_defaults.ignores_prompts = false;
    return named_files_read(settings, "input_file", &problem->input_file, error) &&
           named_files_read(settings, "output_file", &problem->output_file, error);
}

/* They are read by catalogue.h, which reports nothing. */
static bool check_catalogue_keys(const Node *settings, GError **error)
{
    unsigned difficulty = 0;
    g_auto(GStrv) topics = NULL;
    return setting_count(settings, "difficulty", CATALOGUE_DIFFICULTY, &difficulty, error) &&
           setting_words(settings, "topics", &topics, error);
}

bool judge_yaml_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *path = loading_path(loading, "judge.yaml");
    loading->has_own_settings = file_is_regular(path);
    const Node *settings = problem_load_document(problem, path, error);
    problem->settings = settings;
    if (!settings || !setting_check_keys(settings, KEYS, error) ||
        !check_catalogue_keys(settings, error)) {
        return false;
    }
    return read_paths(loading, settings, error) && read_limits(&problem->limits, settings, error) &&
           read_judging(loading, settings, error) && read_description(loading, settings, error) &&
           read_named_files(loading, settings, error) &&
           setting_flag(settings, "output_only", &problem->is_output_only, error) &&
           read_course(loading, settings, error) &&
           listed_libraries_load(problem, settings, error) &&
           unit_tests_load(loading, settings, error);
}
