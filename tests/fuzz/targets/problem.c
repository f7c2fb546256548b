/* The parts are the files of a problem in any format. */
#include "problem/description/narrowing.h"
#include "problem/description/sampler.h"
#include "problem/formats/load.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_DRAWN_CELLS = 200 };

/* What the engine takes for granted. */
static void check_model(const Problem *problem)
{
    const ProblemLimits *limits = &problem->limits;
    g_assert(limits->seconds > 0 && limits->memory_mib > 0 && limits->processes > 0);
    g_assert(problem->root->first == 0 && problem->root->end == problem->tests->len);
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        g_assert(test->index == index && test->group->first <= index && index < test->group->end);
        /* With unit tests, the rest is set once the framework has listed them. */
        if (problem->suite.files) {
            continue;
        }
        g_assert(test->original->index <= index);
        g_assert(index < test->after_failure && test->after_failure <= problem->tests->len);
    }
    for (size_t index = 0; index < problem->groups->len; index++) {
        const Group *group = problem->groups->pdata[index];
        g_assert(!isnan(group->scoring.max_score) && !isnan(group->scoring.accept_score));
    }
}

/* Words that were accepted on loading give an input, or else an error that is the author's. */
static void draw_first_test(const Problem *problem)
{
    const Recipe *recipe = problem->tests->len > 0 ? problem_test(problem, 0)->recipe : NULL;
    if (!recipe || !recipe->draw || sampler_most_cells(problem->description) > MAX_DRAWN_CELLS) {
        return;
    }
    g_autoptr(Narrowing) narrowing = narrowing_new(problem->description);
    g_assert(narrowing_add_bounds(narrowing, recipe->bounds, NULL));
    g_assert(narrowing_add_draw(narrowing, recipe->draw, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) input = narrowing_draw(narrowing, 1, &error);
    bool fits = input && narrowing_check(narrowing, input, &error);
    fuzz_check_users_outcome(fits, error);
}

static void load(const ProblemLocation *place, LoadPurpose purpose)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = problem_load_at(place, purpose, &error);
    fuzz_check_users_outcome(problem, error);
    if (problem) {
        check_model(problem);
        draw_first_test(problem);
    }
}

void fuzz_problem(const Parts *parts)
{
    g_autofree char *folder = fuzz_fresh_folder("problem");
    g_autoptr(Bundle) files = parts_as_files(parts);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_free(fuzz_write(folder, file->name, file->content));
    }
    /* As an archive, so that none of its paths may lead out of the folder. */
    ProblemLocation place = {
        .name = "sum", .folder = folder, .shown = "sum.zip", .from_archive = true};
    load(&place, LOAD_TO_JUDGE);
    if (bundle_find(files, "generators/generators.yaml")) {
        load(&place, LOAD_TO_GENERATE);
    }
}
