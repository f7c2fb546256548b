#include "authoring/verify/mutation_testing.h"

#include "engine/problem_tool.h"
#include "engine/runner/timed_run.h"
#include "report/explain/counterexample.h"

enum { MAX_MUTANTS = 250, SEARCH_SECONDS = 2 };

typedef struct {
    bool compiles;
    bool survives;
    RecordedRun *counterexample; /* see Survivor */
} MutantResult;

typedef struct {
    const Reference *reference;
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
    g_free(mutation);
}

char *mutation_testing_describe(const Mutant *mutant)
{
    return g_strdup_printf("%s:%u: \"%.*s\" → \"%s\"", mutant->file->name,
                           mutant_line_number(mutant), (int)mutant->length, mutant->start,
                           mutant->replacement);
}

static StressTester make_tester(const Reference *reference, WorkerBoxes *boxes,
                                const Program *program)
{
    const Problem *problem = reference->problem;
    const ProblemLimits *limits = &problem->limits;
    return (StressTester){
        .reference = reference,
        .boxes = boxes,
        .program = program,
        .limits = limits_for_submission(limits->seconds, limits->memory_mib, limits->output_mib,
                                        limits->processes),
        .model = problem_test(problem, problem->tests->len - 1),
        .until_us = G_MAXINT64,
    };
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
    g_autoptr(GPtrArray) tests = stress_tester_tests_by_size(tester);
    g_autoptr(GArray) results = run_results_new(tests);
    for (size_t index = 0; index < results->len; index++) {
        TestResult *result = &g_array_index(results, TestResult, index);
        timed_run_first(&timed, tester->boxes, result, results->len - index);
        if (result->outcome.code != VERDICT_AC) {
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

static Tool *build_mutant(const Reference *reference, const Mutant *mutant, WorkerBoxes *boxes)
{
    g_autoptr(Tool) tool = g_new0(Tool, 1);
    g_autoptr(GBytes) changed = mutant_apply(mutant);
    tool->path = g_strdup(reference->solver->path);
    tool->solves = reference->problem;
    tool->files = bundle_new();
    bundle_put_all(tool->files, reference->solver->files);
    bundle_put(tool->files, mutant->file->name, changed);
    if (!problem_tool_build(reference->engine, tool, boxes, NULL)) {
        return NULL;
    }
    return g_steal_pointer(&tool);
}

static bool try_mutant(WorkerBoxes *boxes, size_t index, void *context,
                       GError **error G_GNUC_UNUSED)
{
    MutationRun *run = context;
    const Reference *reference = run->reference;
    g_autoptr(Tool) tool =
        build_mutant(reference, &g_array_index(run->mutants, Mutant, index), boxes);
    if (tool) {
        StressTester tester = make_tester(reference, boxes, tool->program);
        MutantResult *result = &run->results[index];
        result->compiles = true;
        result->survives = !find_failure(&tester);
        if (result->survives) {
            result->counterexample = find_counterexample(tester);
        }
    }
    int done = g_atomic_int_add(&run->done, 1) + 1;
    if (run->progress) {
        run->progress("trying mutants", (double)done / run->mutants->len);
    }
    return true;
}

/* If the solver itself failed a test, every mutant would seem to be caught. */
static bool check_solver(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                         GError **error)
{
    const Reference *reference = context;
    StressTester tester = make_tester(reference, boxes, reference->solver->program);
    const Test *failed = find_failure(&tester);
    if (failed) {
        return error_input(error, "the solver %s itself fails %s", reference->solver->path,
                           failed->name);
    }
    return true;
}

/* Past the limit, they are taken at even steps through the source. */
static GArray *choose_mutants(const Tool *solver)
{
    GArray *mutants = g_array_new(FALSE, FALSE, sizeof(Mutant));
    for (size_t index = 0; index < solver->files->len; index++) {
        const BundleFile *file = bundle_file(solver->files, index);
        if (solver->files->len == 1 || language_claims(solver->program->language, file->name)) {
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
    if (reference->obstacle) {
        findings_add(findings, FINDING_SKIPPED, "mutants: %s", reference->obstacle);
        return NULL;
    }
    if (!pool_for_each(engine->pool, 1, check_solver, reference, &error)) {
        findings_add(findings, FINDING_SKIPPED, "mutants: %s", error->message);
        return NULL;
    }
    MutationResult *mutation = g_new0(MutationResult, 1);
    g_autoptr(GArray) mutants = choose_mutants(reference->solver);
    g_autofree MutantResult *results = g_new0(MutantResult, mutants->len);
    MutationRun run = {reference, mutants, results, .progress = progress};
    pool_for_each(engine->pool, mutants->len, try_mutant, &run, NULL);
    mutation->reference = g_steal_pointer(&reference);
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
