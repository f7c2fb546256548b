#include "report/explain/reference.h"

#include "base/file.h"
#include "engine/problem_tool.h"

#define CANNOT_BE_BUILT "the problem's solver, generators or validators cannot be built here"

static bool can_build(const Engine *engine, const Example *example)
{
    g_autoptr(Tool) tool = tool_read(example->path, NULL, NULL, NULL);
    g_autofree char *obstacle = tool ? problem_tool_obstacle(tool, engine->languages) : NULL;
    return tool && !obstacle;
}

/* One in C or C++ answers many times as often within a budget. */
static const Example *find_accepted(const Engine *engine, const Problem *problem)
{
    const Example *first = NULL;
    for (size_t index = 0; index < problem->examples->len; index++) {
        const Example *example = problem->examples->pdata[index];
        if (!example_is_accepted(example) || !can_build(engine, example)) {
            continue;
        }
        if (g_ascii_tolower(*file_extension(example->path)) == 'c') {
            return example;
        }
        first = first ?: example;
    }
    return first;
}

static Recipe choose_solver(const Engine *engine, const Problem *problem)
{
    Recipe own = {.origin = problem->folder, .solver = problem->solver};
    for (size_t index = 0; index < problem->tests->len && !own.solver; index++) {
        const Recipe *recipe = problem_test(problem, index)->recipe;
        own.solver = recipe ? recipe->solver : NULL;
        own.solver_parts = recipe ? recipe->solver_parts : NULL;
    }
    const Example *example = own.solver ? NULL : find_accepted(engine, problem);
    own.solver = example ? example->path : own.solver;
    return own;
}

const char *reference_find_solver(const Engine *engine, const Problem *problem)
{
    return choose_solver(engine, problem).solver;
}

static TestGenerator *open_kitchen(Reference *reference, Problem *problem, GError **error)
{
    if (problem_has_rounds(problem)) {
        error_input(error, "the problem is interactive or has several passes");
        return NULL;
    }
    reference->recipe = choose_solver(reference->engine, problem);
    if (!reference->recipe.solver) {
        error_input(error, "the problem has no solver or accepted solution to compare with");
        return NULL;
    }
    TestGenerator *kitchen =
        test_generator_new(reference->engine, problem, &reference->recipe, NULL);
    if (!kitchen) {
        error_input(error, CANNOT_BE_BUILT);
    }
    return kitchen;
}

Reference *reference_read(Engine *engine, Problem *problem)
{
    Reference *reference = g_new0(Reference, 1);
    g_autoptr(GError) error = NULL;
    reference->engine = engine;
    reference->problem = problem;
    reference->kitchen = open_kitchen(reference, problem, &error);
    if (!reference->kitchen) {
        reference->obstacle = g_strdup(error->message);
    }
    return reference;
}

void reference_build(Reference *reference)
{
    if (!reference->kitchen || reference->solver) {
        return;
    }
    if (test_generator_build(reference->kitchen, NULL)) {
        reference->solver = test_generator_tool(reference->kitchen, reference->recipe.solver);
    } else {
        g_clear_pointer(&reference->kitchen, test_generator_free);
        reference->obstacle = g_strdup(CANNOT_BE_BUILT);
    }
}

Reference *reference_new(Engine *engine, Problem *problem)
{
    Reference *reference = reference_read(engine, problem);
    reference_build(reference);
    return reference;
}

void reference_free(Reference *reference)
{
    g_clear_pointer(&reference->kitchen, test_generator_free);
    g_free(reference->obstacle);
    g_free(reference);
}
