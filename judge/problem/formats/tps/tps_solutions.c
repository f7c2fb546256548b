#include "problem/formats/tps/tps_solutions.h"

#include "base/file.h"
#include "problem/formats/package_parts.h"

#define FOLDER "solution"

enum { MODEL, CORRECT, PARTIAL };

static const char *const VERDICTS[] = {
    "model_solution", "correct",      "partially_correct", "incorrect",
    "time_limit",     "memory_limit", "runtime_error",     "time_limit_and_runtime_error",
    "failed",         NULL,
};

/* In the same order: what some test must get. */
static const Results REQUIRED[] = {
    RESULT_AC,      RESULT_AC,  RESULT_ANY, RESULT_WA,
    RESULT_TLE,     RESULT_RTE, RESULT_RTE, RESULT_TLE | RESULT_RTE,
    RESULT_FAILURE,
};

G_STATIC_ASSERT(G_N_ELEMENTS(REQUIRED) + 1 == G_N_ELEMENTS(VERDICTS));

static char *find_path(const Loading *loading, const char *name)
{
    g_autofree char *relative = g_build_filename(FOLDER, name, NULL);
    return loading_path(loading, relative);
}

void tps_solutions_find_model(Loading *loading, const Node *solutions)
{
    for (size_t index = 0; index < node_length(solutions) && !loading->problem->solver; index++) {
        int verdict = -1;
        if (setting_choice(node_item(solutions, index), "verdict", VERDICTS, &verdict, NULL) &&
            verdict == MODEL) {
            loading->problem->solver = find_path(loading, node_key(solutions, index));
        }
    }
}

static bool expect_in_subtask(const Problem *problem, Example *example, const Node *exceptions,
                              const char *name, GError **error)
{
    g_autofree char *scope = g_strconcat("secret/", name, NULL);
    const Group *subtask = problem_find_group(problem, scope);
    int verdict = CORRECT;
    if (!subtask) {
        return node_error(exceptions, error, "there is no subtask %s", name);
    }
    if (!setting_choice(exceptions, name, VERDICTS, &verdict, error)) {
        return false;
    }
    g_autofree char *escaped = g_regex_escape_string(scope, -1);
    g_autofree char *regex = g_strconcat("\\A", escaped, "(/|\\z)", NULL);
    Expectation *expectation = example_expect(example);
    expectation->scope = g_steal_pointer(&scope);
    expectation->pattern = pattern_compile(regex, 0, NULL);
    if (verdict <= CORRECT) {
        expectation->least_score = expectation->most_score = subtask->scoring.max_score;
    } else {
        expectation->required = REQUIRED[verdict];
    }
    return true;
}

static Example *add_faulty(Problem *problem, const char *name, const char *path, int verdict)
{
    Example *example = example_new(name, path, VERDICTS[verdict]);
    Expectation *expectation = example_expect(example);
    expectation->required = REQUIRED[verdict];
    expectation->not_best = verdict == PARTIAL;
    g_ptr_array_add(problem->examples, example);
    return example;
}

static bool add_example(Loading *loading, const char *name, const Node *settings, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *path = find_path(loading, name);
    int verdict = -1;
    const Node *exceptions = NULL;
    if (!setting_choice(settings, "verdict", VERDICTS, &verdict, error) ||
        !setting_map(settings, "except", &exceptions, error)) {
        return false;
    }
    if (verdict < 0 || !file_is_regular(path)) {
        problem_warn(problem, "%s:%d: %s %s", settings->file, settings->line, name,
                     verdict < 0 ? "has no verdict" : "is missing");
        return true;
    }
    Example *example = NULL;
    if (verdict > CORRECT) {
        example = add_faulty(problem, name, path, verdict);
    } else if (node_length(exceptions) == 0) {
        example = package_parts_add_accepted(problem, name, path);
    } else {
        example = example_new(name, path, VERDICTS[PARTIAL]);
        g_ptr_array_add(problem->examples, example);
    }
    for (size_t index = 0; index < node_length(exceptions); index++) {
        if (!expect_in_subtask(problem, example, exceptions, node_key(exceptions, index), error)) {
            return false;
        }
    }
    return true;
}

bool tps_solutions_load(Loading *loading, const Node *solutions, GError **error)
{
    loading->problem->examples_folder = loading_path(loading, FOLDER);
    for (size_t index = 0; index < node_length(solutions); index++) {
        if (!add_example(loading, node_key(solutions, index), node_item(solutions, index), error)) {
            return false;
        }
    }
    return true;
}
