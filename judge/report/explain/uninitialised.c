#include "report/explain/uninitialised.h"

/* A program that tosses a coin passes for such a one once in 2,000. */
enum { ROUNDS = 6 };

#define FILL_FLAGS(fill)                                                                  \
    {                                                                                     \
        "-Wuninitialized", "-Wmaybe-uninitialized", "-ftrivial-auto-var-init=" fill, NULL \
    }

static char *const ZERO_FLAGS[] = FILL_FLAGS("zero");
static char *const PATTERN_FLAGS[] = FILL_FLAGS("pattern");

/* malloc fills a block with the complement of this byte, unless it is from the thread's cache. */
#define FILL_HEAP(byte)                                                               \
    {                                                                                 \
        "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=" byte, NULL \
    }

static char *const ZERO_HEAP[] = FILL_HEAP("255");
static char *const PATTERN_HEAP[] = FILL_HEAP("129");

/* On the smallest input that is known to fail. NULL also if the limits cut the run short. */
static RecordedRun *run_with(const Explainer *explainer, const Program *program,
                             char *const *environment)
{
    StressTester tester = explainer->tester;
    tester.program = program;
    tester.environment = environment;
    const RecordedRun *found = explainer->explanation->counterexample;
    g_autoptr(RecordedRun) run = found ? stress_tester_repeat(&tester, found)
                                       : stress_tester_try_test(&tester, explainer->failure->test);
    /* Filling a large block makes it count as used. */
    if (!run || run->outcome.code == VERDICT_TLE || run->outcome.code == VERDICT_MLE) {
        return NULL;
    }
    return g_steal_pointer(&run);
}

static bool runs_differently(const RecordedRun *first, const RecordedRun *second)
{
    return first && second && !recorded_run_has_same_result(first, second);
}

static bool repeats(const Explainer *explainer, const Program *program, char *const *environment,
                    const RecordedRun *before)
{
    g_autoptr(RecordedRun) again = run_with(explainer, program, environment);
    return again && recorded_run_has_same_result(before, again);
}

void uninitialised_check(const Explainer *explainer)
{
    g_autofree char *log = NULL;
    g_autoptr(Program) filled = explainer_build(explainer, PATTERN_FLAGS, &log);
    if (!filled) {
        return;
    }
    g_autoptr(RecordedRun) with_pattern = run_with(explainer, filled, PATTERN_HEAP);
    g_autoptr(RecordedRun) as_judged = run_with(explainer, explainer->tester.program, NULL);
    /* This spares most programs the second build. */
    if (!runs_differently(as_judged, with_pattern)) {
        return;
    }
    g_autoptr(Program) zeroed = explainer_build(explainer, ZERO_FLAGS, NULL);
    g_autoptr(RecordedRun) with_zeros = zeroed ? run_with(explainer, zeroed, ZERO_HEAP) : NULL;
    /* Both fillings may give one result, as where any negative number will do for a zero. */
    bool follows_filling = runs_differently(with_zeros, with_pattern);
    if (!with_zeros || (!follows_filling && with_zeros->outcome.code != VERDICT_AC)) {
        return;
    }
    for (int round = 1; round < ROUNDS; round++) {
        if (!repeats(explainer, filled, PATTERN_HEAP, with_pattern) ||
            !repeats(explainer, zeroed, ZERO_HEAP, with_zeros)) {
            return;
        }
    }
    /* The compiler's warnings are about variables, and would mislead if the heap is to blame. */
    g_autoptr(RecordedRun) with_variables = run_with(explainer, filled, ZERO_HEAP);
    bool is_heap = follows_filling && !runs_differently(with_zeros, with_variables);
    const char *warnings = is_heap ? NULL : log;
    explainer->explanation->fault = fault_new_uninitialised(warnings, explainer->submission.files);
}
