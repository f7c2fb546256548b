#include "problem/formats/test_folder/answer_sources.h"

#include "base/file.h"
#include "problem/formats/test_folder/data_file.h"
#include "problem/formats/test_folder/stored_test.h"

static char *first_accepted(const Loading *loading)
{
    g_autofree char *folder = loading_path(loading, "submissions/accepted");
    g_auto(GStrv) names = file_list(folder, NULL);
    return names && names[0] ? g_build_filename(folder, names[0], NULL) : NULL;
}

/* With no solver, the test needs an answer that is there already. */
static bool keep_stored_answer(const Loading *loading, Test *test, GError **error)
{
    Recipe *recipe = test->recipe;
    if (!recipe_makes_input(recipe) && file_is_regular(test->answer_path)) {
        g_clear_pointer(&test->recipe, recipe_free);
        return true;
    }
    const StoredTest *stored = g_hash_table_lookup(loading->stored, test->name);
    if (test->listed_place && stored && data_file_is_users(loading, stored->answer)) {
        recipe->keeps_answer = true;
        return true;
    }
    return error_input(error,
                       "%s: the test %s has no answer; add %s, or name a solver in judge.yaml",
                       recipe->origin, test->name, test->answer_path);
}

/* The solver is judge.yaml's, else the recipe's own, else an accepted submission. */
static bool choose_solver(const Loading *loading, Test *test, GError **error)
{
    Problem *problem = loading->problem;
    Recipe *recipe = test->recipe;
    if (!recipe || recipe->answer || recipe->keeps_answer) {
        return true;
    }
    bool has_rule = output_rule_is_set(&test->rule);
    if (has_rule && !recipe_makes_input(recipe) && !recipe->solver) {
        g_clear_pointer(&test->recipe, recipe_free);
        g_clear_pointer(&test->answer_path, g_free);
        return true;
    }
    if (has_rule || problem_has_rounds(problem)) {
        recipe->answer = g_bytes_new(NULL, 0);
        return true;
    }
    if (!problem->solver && loading->usual_solver && !recipe_makes_input(recipe) &&
        !file_is_regular(test->answer_path)) {
        problem_warn(problem, "%s: is missing, so it is made by %s", test->answer_path,
                     loading->usual_solver);
    }
    if (problem->solver || !recipe->solver) {
        g_free(recipe->solver);
        recipe->solver = g_strdup(loading->usual_solver);
    }
    if (!recipe->solver) {
        return keep_stored_answer(loading, test, error);
    }
    return true;
}

void answer_sources_find_solver(Loading *loading)
{
    loading->usual_solver = g_strdup(loading->problem->solver) ?: first_accepted(loading);
}

bool answer_sources_choose(Loading *loading, GError **error)
{
    for (size_t index = 0; index < loading->problem->tests->len; index++) {
        if (!choose_solver(loading, problem_test(loading->problem, index), error)) {
            return false;
        }
    }
    return true;
}
