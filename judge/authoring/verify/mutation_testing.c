#include "authoring/verify/mutation_testing.h"

#include "engine/problem_tool.h"
#include "engine/runner/timed_run.h"
#include "engine/unit_tests/suite_files.h"
#include "language/project/c_includes.h"
#include "report/explain/counterexample.h"

enum { MAX_MUTANTS = 250, SEARCH_SECONDS = 2 };

typedef struct {
    bool compiles;
    bool survives;
    RecordedRun *counterexample; /* see Survivor */
} MutantResult;

typedef struct {
    const Reference *reference;
    const Tool *solver;
    GArray *mutants;       /* of Mutant */
    MutantResult *results; /* one for each mutant */
    JobProgress *progress;
    gint done;
} MutationRun;

static void survivor_clear(void *data)
{
    g_clear_pointer(&((Survivor *)data)->counterexample, recorded_run_free);
}

void mutation_testing_free(MutationResult *mutation)
{
    g_array_unref(mutation->survivors);
    reference_free(mutation->reference);
    tool_free(mutation->solver);
    g_free(mutation);
}

char *mutation_testing_describe(const Mutant *mutant)
{
    return g_strdup_printf("%s:%u: \"%.*s\" → \"%s\"", mutant->file->name,
                           mutant_line_number(mutant), (int)mutant->length, mutant->start,
                           mutant->replacement);
}

/* NULL if there are only unit tests or snippets. */
static const Test *find_last_with_input(const Problem *problem)
{
    for (size_t index = problem->tests->len; index-- > 0;) {
        const Test *test = problem_test(problem, index);
        if (!test->unit.id && !test->snippet.code) {
            return test;
        }
    }
    return NULL;
}

/* It has no program yet. */
static StressTester make_tester(const Reference *reference, WorkerBoxes *boxes)
{
    const Problem *problem = reference->problem;
    const ProblemLimits *limits = &problem->limits;
    return (StressTester){
        .reference = reference,
        .boxes = boxes,
        .limits = limits_for_submission(limits->seconds, limits->memory_mib, limits->output_mib,
                                        limits->processes),
        .model = find_last_with_input(problem),
        .until_us = G_MAXINT64,
    };
}

static GPtrArray *order_tests(const StressTester *tester)
{
    const Problem *problem = tester->reference->problem;
    GPtrArray *tests = stress_tester_tests_by_size(tester);
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (problem_test(problem, index)->unit.id) {
            g_ptr_array_add(tests, problem_test(problem, index));
        }
    }
    return tests;
}

/* The first test that the program fails, or NULL. Most mutants fail on a small one. */
static const Test *find_failure(const StressTester *tester)
{
    const Reference *reference = tester->reference;
    TimedRun timed = {
        .engine = reference->engine,
        .setup = {.problem = reference->problem,
                  .program = tester->program,
                  .limits = tester->limits},
        .stops_at_limit = true,
    };
    g_autoptr(GPtrArray) tests = order_tests(tester);
    g_autoptr(GArray) results = run_results_new(tests);
    for (size_t index = 0; index < results->len; index++) {
        TestResult *result = &g_array_index(results, TestResult, index);
        timed_run_first(&timed, tester->boxes, result, results->len - index);
        bool is_partial = result->test->unit.id && result->outcome.award.kind == AWARD_SHARE;
        if (result->outcome.code != VERDICT_AC || is_partial) {
            return result->test;
        }
    }
    return NULL;
}

static RecordedRun *find_counterexample(StressTester tester)
{
    tester.until_us = g_get_monotonic_time() + SEARCH_SECONDS * G_USEC_PER_SEC;
    CounterexampleOptions options = {.wanted = VERDICT_NOT_RUN, .use_secrets = true};
    return counterexample_search(&tester, options).found;
}

/* Builds `files` in place of the solver's own, for `tester`. NULL if they do not compile. */
static Program *build_variant(const Tool *solver, Bundle *files, StressTester *tester)
{
    const Reference *reference = tester->reference;
    Tool tool = {.path = solver->path, .files = files, .solves = reference->problem};
    if (reference->problem->suite.files) {
        JobOptions options = {.files = files, .is_solver = true};
        g_autoptr(Verdict) verdict = NULL;
        tool.program = job_build(reference->engine, tester->boxes, reference->problem, solver->path,
                                 options, &verdict);
        tester->limits = verdict->limits;
    } else {
        problem_tool_build(reference->engine, &tool, tester->boxes, NULL);
    }
    tester->program = tool.program;
    return tool.program;
}

static bool try_mutant(WorkerBoxes *boxes, size_t index, void *context,
                       GError **error G_GNUC_UNUSED)
{
    MutationRun *run = context;
    const Mutant *mutant = &g_array_index(run->mutants, Mutant, index);
    g_autoptr(GBytes) changed = mutant_apply(mutant);
    g_autoptr(Bundle) files = bundle_new();
    bundle_put_all(files, run->solver->files);
    bundle_put(files, mutant->file->name, changed);
    StressTester tester = make_tester(run->reference, boxes);
    g_autoptr(Program) program = build_variant(run->solver, files, &tester);
    if (program) {
        MutantResult *result = &run->results[index];
        result->compiles = true;
        result->survives = !find_failure(&tester);
        if (result->survives && tester.model) {
            result->counterexample = find_counterexample(tester);
        }
    }
    int done = g_atomic_int_add(&run->done, 1) + 1;
    if (run->progress) {
        run->progress("trying mutants", (double)done / run->mutants->len);
    }
    return true;
}

/* A solver's folder may also hold tests of its own, or copies of the problem's. */
static bool is_tested(const Problem *problem, const Tool *solver, const Language *language,
                      const BundleFile *file)
{
    if (solver->files->len == 1) {
        return true;
    }
    if (!problem->suite.files) {
        return language_claims(language, file->name);
    }
    g_autoptr(Bundle) none = bundle_new();
    g_autoptr(Bundle) used = suite_files_select(problem, language, solver->files, none);
    for (size_t index = 0; index < used->len; index++) {
        if (bundle_file(used, index)->content == file->content) {
            return language_claims(language, file->name) || c_includes_is_header(file->name);
        }
    }
    return false;
}

/* Past the limit, they are taken at even steps through the source. */
static GArray *choose_mutants(const Problem *problem, const Tool *solver, const Language *language)
{
    GArray *mutants = g_array_new(FALSE, FALSE, sizeof(Mutant));
    for (size_t index = 0; index < solver->files->len; index++) {
        const BundleFile *file = bundle_file(solver->files, index);
        if (is_tested(problem, solver, language, file)) {
            mutants_list(file, mutants);
        }
    }
    size_t possible = mutants->len;
    if (possible <= MAX_MUTANTS) {
        return mutants;
    }
    for (size_t index = 0; index < MAX_MUTANTS; index++) {
        g_array_index(mutants, Mutant, index) =
            g_array_index(mutants, Mutant, index * possible / MAX_MUTANTS);
    }
    return g_array_set_size(mutants, MAX_MUTANTS);
}

/* Sets the run's mutants. If the solver itself failed a test, they would all seem to be caught. */
static bool check_solver(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                         GError **error)
{
    MutationRun *run = context;
    const Tool *solver = run->solver;
    StressTester tester = make_tester(run->reference, boxes);
    g_autoptr(Program) program = build_variant(solver, solver->files, &tester);
    if (!program) {
        return error_input(error, "the solver %s cannot be built", solver->path);
    }
    const Test *failed = find_failure(&tester);
    if (failed) {
        return error_input(error, "the solver %s itself fails %s", solver->path, failed->name);
    }
    run->mutants = choose_mutants(run->reference->problem, solver, program->language);
    return true;
}

static Tool *read_solver(const Reference *reference, GError **error)
{
    const Recipe *recipe = &reference->recipe;
    const Problem *problem = reference->problem;
    bool takes_new_inputs = problem_runs_programs(problem) && !problem_has_rounds(problem);
    if (!recipe->solver || (reference->obstacle && takes_new_inputs)) {
        error_input(error, "%s", reference->obstacle);
        return NULL;
    }
    return tool_read(recipe->solver, recipe->solver_parts, problem->constants, error);
}

static void add_survivor(MutationResult *mutation, Survivor survivor, Findings *findings)
{
    g_array_append_val(mutation->survivors, survivor);
    if (survivor.counterexample) {
        g_autofree char *change = mutation_testing_describe(&survivor.mutant);
        findings_add(findings, FINDING_ERROR,
                     "the tests accept a mutant that is wrong, %s; add the input that shows it",
                     change);
    }
}

MutationResult *mutation_testing_run(Engine *engine, Problem *problem, JobProgress *progress,
                                     Findings *findings)
{
    g_autoptr(Reference) reference = reference_new(engine, problem);
    g_autoptr(GError) error = NULL;
    g_autoptr(Tool) solver = read_solver(reference, &error);
    MutationRun run = {reference, solver, .progress = progress};
    if (!solver || !pool_for_each(engine->pool, 1, check_solver, &run, &error)) {
        findings_add(findings, FINDING_SKIPPED, "mutants: %s", error->message);
        return NULL;
    }
    MutationResult *mutation = g_new0(MutationResult, 1);
    g_autoptr(GArray) mutants = run.mutants;
    g_autofree MutantResult *results = run.results = g_new0(MutantResult, mutants->len);
    pool_for_each(engine->pool, mutants->len, try_mutant, &run, NULL);
    mutation->reference = g_steal_pointer(&reference);
    mutation->solver = g_steal_pointer(&solver);
    mutation->survivors = g_array_new(FALSE, FALSE, sizeof(Survivor));
    g_array_set_clear_func(mutation->survivors, survivor_clear);
    for (size_t index = 0; index < mutants->len; index++) {
        mutation->compiled += results[index].compiles;
        if (results[index].survives) {
            Survivor survivor = {g_array_index(mutants, Mutant, index),
                                 results[index].counterexample};
            add_survivor(mutation, survivor, findings);
        }
    }
    return mutation;
}
