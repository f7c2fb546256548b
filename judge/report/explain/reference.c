#include "report/explain/reference.h"

#include "base/file.h"
#include "engine/problem_tool.h"

#define CANNOT_BE_BUILT "the problem's solver, generators or validators cannot be built here"

static bool can_build(const Engine *engine, const Example *example)
{
    g_autoptr(Tool) tool = tool_read(example->path, NULL, NULL, NULL);
    if (!tool) {
        return false;
    }
    g_autofree char *obstacle = problem_tool_obstacle(tool, engine->languages);
    return obstacle == NULL;
}

/* One in C or C++ is preferred, because it answers many more inputs within a budget. */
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
    if (own.solver) {
        return own;
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Recipe *recipe = problem_test(problem, index)->recipe;
        if (recipe && recipe->solver) {
            own.solver = recipe->solver;
            own.solver_parts = recipe->solver_parts;
            return own;
        }
    }
    const Example *example = find_accepted(engine, problem);
    if (example) {
        own.solver = example->path;
    }
    return own;
}

const char *reference_find_solver(const Engine *engine, const Problem *problem)
{
    return choose_solver(engine, problem).solver;
}

static TestGenerator *read_generator(Reference *reference, Problem *problem, GError **error)
{
    reference->recipe = choose_solver(reference->engine, problem);
    if (problem_has_rounds(problem)) {
        error_input(error, "the problem is interactive or has several passes");
        return NULL;
    }
    if (reference->recipe.solver && !problem_runs_programs(problem)) {
        error_input(error, "the problem has only unit tests or snippets");
        return NULL;
    }
    if (!reference->recipe.solver) {
        error_input(error, "the problem has no solver or accepted solution to compare with");
        return NULL;
    }
    TestGenerator *generator =
        test_generator_new(reference->engine, problem, &reference->recipe, NULL);
    if (!generator) {
        error_input(error, CANNOT_BE_BUILT);
    }
    return generator;
}

Reference *reference_read(Engine *engine, Problem *problem)
{
    Reference *reference = g_new0(Reference, 1);
    g_autoptr(GError) error = NULL;
    reference->engine = engine;
    reference->problem = problem;
    reference->generator = read_generator(reference, problem, &error);
    if (!reference->generator) {
        reference->obstacle = g_strdup(error->message);
    }
    return reference;
}

void reference_build(Reference *reference)
{
    if (!reference->generator || reference->solver) {
        return;
    }
    if (test_generator_build(reference->generator, NULL)) {
        reference->solver = test_generator_tool(reference->generator, reference->recipe.solver);
    } else {
        g_clear_pointer(&reference->generator, test_generator_free);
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
    g_clear_pointer(&reference->generator, test_generator_free);
    g_free(reference->obstacle);
    g_free(reference);
}
