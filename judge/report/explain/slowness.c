#include "report/explain/slowness.h"

#include "problem/description/sampler.h"

/* No sound program needs a noticeable time for an input of so few tokens. */
enum { TINY_TOKENS = 12 };

/* A lone number must be small too, since it may be a size: the n of "count the primes up to n". */
static bool is_tiny(const Values *values)
{
    if (values_count_tokens(values) > TINY_TOKENS) {
        return false;
    }
    for (size_t index = 0; index < values->count; index++) {
        if (values_measure(values, index).longest_string > TINY_TOKENS) {
            return false;
        }
        if (value_type_is_number(values_parameter(values, index)->type) &&
            fabsl(values->at[index].number) > TINY_TOKENS) {
            return false;
        }
    }
    return true;
}

/* A copy whose program may have `share` of the time that is left, if the limit allows as much. */
static StressTester with_run_share(const StressTester *tester, double share)
{
    return stress_tester_with_cpu_limit(
        tester, fmin(stress_tester_left_ms(tester) * share, tester->limits.cpu_us / 1000.0));
}

/* On a busy machine, any program may run out of wall time. */
static bool kept_computing(const StressTester *tester, const RecordedRun *run)
{
    return run && run->outcome.code == VERDICT_TLE && run->outcome.cpu_ms >= EXPLAINER_QUICK_MS &&
           run->outcome.cpu_ms * 1000 >= tester->limits.cpu_us / 3.0;
}

/* The smallest input that there is, if the program is too slow even for that. */
static RecordedRun *find_hang_on_least(const Explainer *explainer)
{
    if (!explainer->options.use_secrets && stress_tester_uses_secrets(&explainer->tester)) {
        return NULL;
    }
    const Description *description = explainer->verdict->problem->description;
    g_autoptr(Values) least = sampler_edge(description, false);
    if (!is_tiny(least)) {
        return NULL;
    }
    g_autoptr(GBytes) input = values_print(least);
    StressTester brief = with_run_share(&explainer->tester, 0.2);
    if (!stress_tester_is_valid(&brief, input)) {
        return NULL;
    }
    g_autoptr(RecordedRun) first = stress_tester_try_input(&brief, input);
    if (!kept_computing(&brief, first)) {
        return NULL;
    }
    /* A table that is filled in advance takes long too, but ends. */
    StressTester longer = with_run_share(&explainer->tester, 0.4);
    g_autoptr(RecordedRun) again = stress_tester_repeat(&longer, first);
    return kept_computing(&longer, again) ? g_steal_pointer(&again) : NULL;
}

/* The slow test, if it is too small for any growth to be the cause. */
static RecordedRun *find_hang_on_test(const Explainer *explainer)
{
    const Description *description = explainer->verdict->problem->description;
    const Test *test = explainer->failure->test;
    if (!explainer_may_show(explainer, test)) {
        return NULL;
    }
    g_autoptr(GBytes) input = stress_tester_read_input(test);
    if (!input) {
        return NULL;
    }
    g_autoptr(Values) values = values_parse(description, input, NULL);
    if (!values || !is_tiny(values)) {
        return NULL;
    }
    StressTester tester = with_run_share(&explainer->tester, 0.3);
    g_autoptr(RecordedRun) run = stress_tester_try_test(&tester, test);
    return kept_computing(&tester, run) ? g_steal_pointer(&run) : NULL;
}

static RecordedRun *find_hang(const Explainer *explainer)
{
    if (!explainer->verdict->problem->description) {
        return NULL;
    }
    return find_hang_on_test(explainer) ?: find_hang_on_least(explainer);
}

static void explain_hang(const Explainer *explainer, RecordedRun **hang)
{
    explainer_add_note(
        explainer,
        "It was still computing after %.1f s on this small input, so the size of the input is "
        "not the cause. Look for a loop or a recursion that never ends.",
        (*hang)->outcome.cpu_ms / 1000);
    /* Its run had a limit of its own, which would pass for the problem's. */
    Outcome *outcome = &(*hang)->outcome;
    g_free(outcome->detail);
    outcome->detail = g_strdup_printf("stopped after %.1f s of CPU time; the limit is %g s",
                                      outcome->cpu_ms / 1000,
                                      explainer->tester.limits.cpu_us / (double)G_USEC_PER_SEC);
    explainer_set_counterexample(explainer, hang);
    g_autoptr(Program) sanitized = explainer_build_sanitized(explainer);
    Explainer brief = *explainer;
    brief.tester = stress_tester_with_cpu_limit(&explainer->tester, EXPLAINER_QUICK_MS);
    if (sanitized) {
        explainer_run_sanitized(&brief, sanitized, explainer->explanation->counterexample);
    }
}

void slowness_explain(const Explainer *explainer)
{
    if (explainer->failure->outcome->stop == STOP_WALL &&
        explainer->failure->outcome->cpu_ms * 1000 <= explainer->tester.limits.cpu_us) {
        explainer_add_note(
            explainer, "The program was not computing but waiting: it sleeps, or waits for a lock, "
                       "a thread or an answer that never comes.");
        return;
    }
    g_autoptr(RecordedRun) hang = find_hang(explainer);
    if (hang) {
        explain_hang(explainer, &hang);
        return;
    }
    Growth *growth = growth_measure(&explainer->tester);
    explainer->explanation->growth = growth;
    if (growth && !explainer_may_show(explainer, explainer->failure->test)) {
        growth_round_sizes(growth);
    }
    if (!growth || growth->own.fit.class == GROWTH_UNKNOWN) {
        explainer_add_note(
            explainer, "There is too little evidence to say how its time grows. It may loop for "
                       "ever, or be slow only on inputs of a particular shape.");
    }
}
