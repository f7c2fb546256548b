#include "authoring/verify/mutation.h"

#include "engine/problem_tool.h"
#include "engine/runner/timed_run.h"
#include "report/explain/search.h"

enum { MAX_MUTANTS = 250, SEARCH_SECONDS = 2 };

typedef enum { FATE_NOT_BUILT, FATE_CAUGHT, FATE_SURVIVED } Fate;

typedef struct {
    const Reference *reference;
    GArray *mutants; /* of Mutant */
    Fate *fates;     /* one for each mutant, */
    Probe **telling; /* as is this: see Survivor */
    JobProgress *progress;
    gint done;
} Campaign;

static void survivor_clear(void *data)
{
    g_clear_pointer(&((Survivor *)data)->telling, probe_free);
}

void mutation_free(Mutation *mutation)
{
    g_array_unref(mutation->survivors);
    reference_free(mutation->reference);
    g_free(mutation);
}

char *mutation_describe(const Mutant *mutant)
{
    return g_strdup_printf("%s:%u: \"%.*s\" → \"%s\"", mutant->file->name, mutant->line,
                           (int)mutant->length, mutant->start, mutant->replacement);
}

static Lab open_lab(const Reference *reference, WorkerBoxes *boxes, const Program *program)
{
    const Problem *problem = reference->problem;
    const ProblemLimits *limits = &problem->limits;
    return (Lab){
        .reference = reference,
        .boxes = boxes,
        .program = program,
        .limits = limits_for_submission(limits->seconds, limits->memory_mib, limits->output_mib,
                                        limits->processes),
        .model = problem_test(problem, problem->tests->len - 1),
        .until_us = G_MAXINT64,
    };
}

/* The first test that the program fails, or NULL. Most mutants fall at a small one. */
static const Test *find_failure(const Lab *lab)
{
    const Reference *reference = lab->reference;
    TimedRun timed = {
        .engine = reference->engine,
        .setup = {.problem = reference->problem, .program = lab->program, .limits = lab->limits},
        .stops_at_limit = true,
    };
    g_autoptr(GPtrArray) tests = lab_tests_by_size(lab);
    g_autoptr(GArray) results = run_results_new(tests);
    for (size_t index = 0; index < results->len; index++) {
        TestResult *result = &g_array_index(results, TestResult, index);
        timed_run_first(&timed, lab->boxes, result, results->len - index);
        if (result->outcome.code != VERDICT_AC) {
            return result->test;
        }
    }
    return NULL;
}

static Probe *find_telling(Lab lab)
{
    lab.until_us = g_get_monotonic_time() + SEARCH_SECONDS * G_USEC_PER_SEC;
    SearchOptions options = {.wanted = VERDICT_NOT_RUN, .use_secrets = true};
    return search_counterexample(&lab, options).found;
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
    return problem_tool_build(reference->engine, tool, boxes, NULL) ? g_steal_pointer(&tool) : NULL;
}

static bool try_mutant(WorkerBoxes *boxes, size_t index, void *context,
                       GError **error G_GNUC_UNUSED)
{
    Campaign *campaign = context;
    const Reference *reference = campaign->reference;
    g_autoptr(Tool) tool =
        build_mutant(reference, &g_array_index(campaign->mutants, Mutant, index), boxes);
    if (tool) {
        Lab lab = open_lab(reference, boxes, tool->program);
        bool survives = !find_failure(&lab);
        campaign->fates[index] = survives ? FATE_SURVIVED : FATE_CAUGHT;
        campaign->telling[index] = survives ? find_telling(lab) : NULL;
    }
    int done = g_atomic_int_add(&campaign->done, 1) + 1;
    if (campaign->progress) {
        campaign->progress("trying mutants", (double)done / campaign->mutants->len);
    }
    return true;
}

/* If the solver itself failed a test, every mutant would seem to be caught. */
static bool check_solver(WorkerBoxes *boxes, size_t index G_GNUC_UNUSED, void *context,
                         GError **error)
{
    const Reference *reference = context;
    Lab lab = open_lab(reference, boxes, reference->solver->program);
    const Test *failed = find_failure(&lab);
    return !failed || error_input(error, "the solver %s itself fails %s", reference->solver->path,
                                  failed->name);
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
    for (size_t index = 0; possible > MAX_MUTANTS && index < MAX_MUTANTS; index++) {
        g_array_index(mutants, Mutant, index) =
            g_array_index(mutants, Mutant, index * possible / MAX_MUTANTS);
    }
    return g_array_set_size(mutants, MIN(possible, MAX_MUTANTS));
}

static void record(Mutation *mutation, Survivor survivor, Findings *findings)
{
    g_array_append_val(mutation->survivors, survivor);
    if (survivor.telling) {
        g_autofree char *change = mutation_describe(&survivor.mutant);
        findings_add(findings, FINDING_ERROR,
                     "the tests accept a mutant that is wrong, %s; add the input that shows it",
                     change);
    }
}

Mutation *mutation_run(Engine *engine, Problem *problem, JobProgress *progress, Findings *findings)
{
    g_autoptr(Reference) reference = reference_new(engine, problem);
    g_autoptr(GError) error = NULL;
    if (reference->obstacle || !pool_for_each(engine->pool, 1, check_solver, reference, &error)) {
        findings_add(findings, FINDING_SKIPPED, "mutants: %s",
                     reference->obstacle ?: error->message);
        return NULL;
    }
    Mutation *mutation = g_new0(Mutation, 1);
    g_autoptr(GArray) mutants = choose_mutants(reference->solver);
    g_autofree Fate *fates = g_new0(Fate, mutants->len);
    g_autofree Probe **telling = g_new0(Probe *, mutants->len);
    Campaign campaign = {reference, mutants, fates, telling, .progress = progress};
    pool_for_each(engine->pool, mutants->len, try_mutant, &campaign, NULL);
    mutation->reference = g_steal_pointer(&reference);
    mutation->survivors = g_array_new(FALSE, FALSE, sizeof(Survivor));
    g_array_set_clear_func(mutation->survivors, survivor_clear);
    for (size_t index = 0; index < mutants->len; index++) {
        mutation->made += fates[index] != FATE_NOT_BUILT;
        if (fates[index] == FATE_SURVIVED) {
            record(mutation, (Survivor){g_array_index(mutants, Mutant, index), telling[index]},
                   findings);
        }
    }
    return mutation;
}
