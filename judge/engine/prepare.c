#include "engine/prepare.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "engine/answer_warnings.h"
#include "engine/engine.h"
#include "engine/problem_tool.h"
#include "engine/snippets/snippet_languages.h"
#include "engine/snippets/solver_check.h"
#include "engine/unit_tests/suite_listing.h"
#include "language/output_files.h"
#include "problem/description/values.h"
#include "problem/snapshot/manifest_description.h"
#include "problem/snapshot/snapshot.h"

#include <sys/resource.h>

enum { MIB = 1024 * 1024 };

static bool check_hidden(const Engine *engine, const Problem *problem, GError **error)
{
    g_autofree char *checked = NULL;
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->unit.id) {
            continue;
        }
        g_autofree char *folder = g_path_get_dirname(test->answer_path ?: test->input_path);
        if (g_strcmp0(folder, checked) == 0) {
            continue;
        }
        if (!box_config_check_hidden(engine->box_config, folder, "the tests", error)) {
            return false;
        }
        g_free(checked);
        checked = g_steal_pointer(&folder);
    }
    return box_config_check_hidden(engine->box_config, problem->folder, "a problem", error) &&
           engine_check_cache_hidden(engine, error);
}

/* Reading all the tests would disturb another problem's run that has to be timed alone. */
static bool take_snapshot(Engine *engine, Problem *problem, GError **error)
{
    memory_quota_reserve(&engine->memory_quota, UNTIMED_WORK_KIB);
    bool is_taken = snapshot_take(problem, error);
    memory_quota_release(&engine->memory_quota, UNTIMED_WORK_KIB);
    return is_taken;
}

/* Under a tolerance, a right output may have fewer digits than the file, and still fit. */
static bool check_printable(Problem *problem, const Test *test, const char *path,
                            const Blob *content, GError **error)
{
    double size_mib = (double)blob_size(content) / MIB;
    if (size_mib <= problem->limits.output_mib) {
        return true;
    }
    g_autofree char *message =
        g_strdup_printf("%s is larger than the output limit of %.10g MiB, so a program that writes "
                        "it fails; put \"output_limit: %.0f\" in judge.yaml",
                        path, problem->limits.output_mib, ceil(2 * size_mib));
    if (test->compare.absolute_tolerance >= 0 || test->compare.relative_tolerance >= 0) {
        problem_warn(problem, "%s", message);
        return true;
    }
    g_autofree char *shown = problem_show(problem, message);
    return error_input(error, "%s", shown);
}

/* What a problem's own validator reads as the answer need not be an output. */
static bool check_output_limit(Problem *problem, GError **error)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        bool is_output = !problem_has_validator(problem) && !output_rule_is_set(&test->rule);
        if (is_output && !check_printable(problem, test, test->answer_path, test->answer, error)) {
            return false;
        }
        for (size_t file = 0; file < test->expected_files->len; file++) {
            const ExpectedFile *expected = &g_array_index(test->expected_files, ExpectedFile, file);
            if (!check_printable(problem, test, expected->path, expected->content, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_fits(const Problem *problem, const Test *test, GError **error)
{
    auto_fd input = blob_open(test->input, error);
    if (input >= 0 && !values_check_file(problem->description, input, error)) {
        g_prefix_error(error, "%s: ", test->input_path);
        return false;
    }
    return input >= 0;
}

/*
 * A driver trusts its input, so a stored test that breaks the description would be blamed on the
 * author. Generated ones are checked as they are made, and a pass is remembered.
 */
static bool check_described(const Problem *problem, GError **error)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) stored = g_ptr_array_new();
    manifest_description_add_to_digest(problem->description, digest);
    for (size_t index = 0; problem->description && index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (!test->unit.id && !test->snippet.code && !test->files_of &&
            !(test->recipe && recipe_makes_input(test->recipe))) {
            digest_add_text(digest, blob_name(test->input));
            g_ptr_array_add(stored, test);
        }
    }
    if (stored->len == 0) {
        return true;
    }
    const char *key = g_checksum_get_string(digest);
    g_autoptr(GVariant) known = cache_get(key, "b");
    if (known) {
        return true;
    }
    for (size_t index = 0; index < stored->len; index++) {
        if (!check_fits(problem, stored->pdata[index], error)) {
            return false;
        }
    }
    cache_put(key, g_variant_new_boolean(TRUE));
    return true;
}

/* A package may name languages that this judge lacks, but not only those. */
static bool check_languages(const Engine *engine, const Problem *problem, GError **error)
{
    for (size_t index = 0; index < problem->flags->len; index++) {
        const LanguageFlags *flags = &g_array_index(problem->flags, LanguageFlags, index);
        if (!languages_find(engine->languages, flags->language, error)) {
            g_prefix_error(error, "%s: ", flags->origin);
            return false;
        }
    }
    if (problem->languages &&
        g_strv_contains((const char *const *)problem->languages, OUTPUT_FILES.id)) {
        return error_input(error, "%s: languages: for outputs, write \"output_only: true\"",
                           problem->shown_folder);
    }
    for (char **name = problem->languages; name && *name; name++) {
        if (languages_find(engine->languages, *name, name[1] ? NULL : error)) {
            return true;
        }
    }
    if (problem->languages && problem->languages[0]) {
        g_prefix_error(error, "%s: languages: ", problem->folder);
        return false;
    }
    return true;
}

static void warn_of_small_stack(Problem *problem)
{
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_max >> 20 < problem->limits.memory_mib) {
        problem_warn(problem,
                     "this shell's hard limit on the stack (ulimit -Hs) is %lu MiB, so deep "
                     "recursion crashes below the memory limit",
                     (gulong)(stack.rlim_max >> 20));
    }
}

bool prepare_tests(Engine *engine, Problem *problem, GenerateProgress *progress, GError **error)
{
    g_auto(GenerateResult) generated = {0};
    if (!check_languages(engine, problem, error) ||
        !snippet_languages_settle(engine->languages, problem, error)) {
        return false;
    }
    if (!generate_tests(engine, problem, GENERATE_AS_NEEDED, progress, &generated, error)) {
        return false;
    }
    if (!check_hidden(engine, problem, error) || !suite_listing_add_tests(engine, problem, error) ||
        !take_snapshot(engine, problem, error)) {
        return false;
    }
    return check_output_limit(problem, error) && check_described(problem, error);
}

bool prepare_judging(Engine *engine, Problem *problem, GError **error)
{
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    warn_of_small_stack(problem);
    answer_warnings_add(problem);
    return problem_tool_build_all(engine, tools, error) &&
           solver_check_snippets(engine, problem, error);
}

bool prepare_problem(Engine *engine, Problem *problem, GenerateProgress *progress, GError **error)
{
    return prepare_tests(engine, problem, progress, error) &&
           prepare_judging(engine, problem, error);
}
