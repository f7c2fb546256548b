#include "report/explain/failure.h"

#include "engine/check/fault_kinds.h"
#include "language/compile/sanitizers.h"
#include "report/explain/counterexample.h"
#include "report/explain/uninitialised.h"

enum {
    /* A new input may take EXPLAINER_QUICK_MS, plus this many times what the failing test took. */
    TIMES_THE_FAILING_TEST = 4,
    LARGE_BYTES = 200,
};

/* Of the time that is left, if the sanitizers are still to have their turn. */
#define SEARCH_SHARE 0.6

static void add_search_note(const Explainer *explainer, const CounterexampleResult *result)
{
    const Reference *reference = explainer->tester.reference;
    if (result->unsteady) {
        explainer_add_note(
            explainer,
            "The program gives different results for the same input. Look for a variable "
            "that is read before it is set, or for random numbers or the clock.");
    } else if (result->unfinished) {
        explainer_add_note(explainer,
                           "The time ran out before a failing input could be confirmed.");
    } else if (!result->found && explainer_falls_back_on_test(explainer)) {
        explainer_add_note(explainer, "The search found no other failing input.");
    } else if (!result->found && reference->obstacle) {
        explainer_add_note(explainer, "No failing input can be shown: %s.", reference->obstacle);
    } else if (!result->found && result->tried == 0) {
        bool is_secret = !explainer_may_show(explainer, explainer->failure->test);
        explainer_add_note(explainer,
                           "No failing input can be shown: %sthe judge has no other inputs for "
                           "this problem to try.",
                           is_secret ? "the test is secret, and " : "");
    } else if (!result->found) {
        explainer_add_note(
            explainer,
            "No failing input can be shown: it did not fail in this way on any of the %u new "
            "inputs that were tried.",
            result->tried);
    } else if (result->found->test && reference->obstacle) {
        explainer_add_note(explainer, "Only the problem's own tests were tried: %s.",
                           reference->obstacle);
    } else if (g_bytes_get_size(result->found->input) > LARGE_BYTES && result->tried > 0) {
        explainer_add_note(explainer,
                           "That is the smallest failing input among the %u that were tried. The "
                           "mistake may show only when the input is large.",
                           result->tried);
    }
}

static void find_counterexample(const Explainer *explainer, double share)
{
    const Outcome *outcome = explainer->failure->outcome;
    StressTester part = stress_tester_with_time_share(&explainer->tester, share);
    StressTester quick = stress_tester_with_cpu_limit(
        &part, fmin(EXPLAINER_QUICK_MS + TIMES_THE_FAILING_TEST * outcome->wall_ms,
                    part.limits.cpu_us / 1000.0));
    CounterexampleOptions options = {outcome->code, explainer->failure->test,
                                     explainer->options.use_secrets};
    g_auto(CounterexampleResult) result = counterexample_search(&quick, options);
    add_search_note(explainer, &result);
    if (result.found) {
        explainer_set_counterexample(explainer, &result.found);
    }
}

/*
 * A runtime's stack may be as large as the memory limit, which then ends a runaway recursion before
 * the runtime can name it. A stack of half the limit runs out first, and only if it is to blame.
 */
static void trace_recursion(const Explainer *explainer)
{
    StressTester tester = explainer->tester;
    tester.limits = sanitizers_limits(tester.limits);
    tester.limits.stack_kib = explainer->tester.limits.memory_kib / 2;
    g_autoptr(RecordedRun) run = stress_tester_try_test(&tester, explainer->failure->test);
    if (!run) {
        return;
    }
    g_autoptr(Fault) fault = fault_read(run->outcome.judge_message, explainer->submission.files);
    if (fault && fault_kinds_is_recursion(fault->kind, fault->detail)) {
        explainer_record_fault(explainer, &run->outcome, run->test);
    }
}

static void add_no_fault_note(const Explainer *explainer, bool ran_sanitized)
{
    const Outcome *outcome = explainer->failure->outcome;
    if (sanitizers_support(explainer->verdict->language) && !ran_sanitized) {
        explainer_add_note(explainer, "It could not be checked with sanitizers within the time.");
    } else if (outcome->code == VERDICT_RTE && outcome->signal == 0 &&
               explainer_may_show(explainer, explainer->failure->test)) {
        explainer_add_note(
            explainer,
            "No fault was seen: the program itself ended with status %d, and must end "
            "with 0.",
            outcome->exit_code);
    } else if (outcome->code == VERDICT_RTE) {
        explainer_add_note(explainer, "The crash could not be traced to a line.");
    }
}

static bool has_smaller_counterexample(const Explainer *explainer)
{
    const RecordedRun *found = explainer->explanation->counterexample;
    return found && found->test != explainer->failure->test;
}

/* The counterexample's own run may have ended with a stack trace. */
static void record_counterexample_fault(const Explainer *explainer)
{
    const RecordedRun *found = explainer->explanation->counterexample;
    if (found) {
        explainer_record_fault(explainer, &found->outcome, found->test);
    }
}

static void explain_without_sanitizers(const Explainer *explainer)
{
    if (!explainer->explanation->fault && explainer->failure->outcome->code == VERDICT_MLE) {
        trace_recursion(explainer);
    }
    find_counterexample(explainer, 1);
    record_counterexample_fault(explainer);
}

/*
 * The line matters most, so it is looked for first, and again on the smaller input. Returns whether
 * a sanitized run was made.
 */
static bool explain_crash(const Explainer *explainer)
{
    g_autoptr(Program) sanitized = explainer_build_sanitized(explainer);
    if (!sanitized) {
        find_counterexample(explainer, SEARCH_SHARE);
        record_counterexample_fault(explainer);
        return false;
    }
    bool ran = explainer_run_sanitized(explainer, sanitized, NULL);
    find_counterexample(explainer, SEARCH_SHARE);
    if (has_smaller_counterexample(explainer)) {
        ran |=
            explainer_run_sanitized(explainer, sanitized, explainer->explanation->counterexample);
    }
    return ran;
}

/* The input matters most, so it comes first. Returns whether a sanitized run was made. */
static bool explain_wrong_output(const Explainer *explainer)
{
    find_counterexample(explainer, SEARCH_SHARE);
    g_autoptr(Program) sanitized = explainer_build_sanitized(explainer);
    if (!sanitized) {
        return false;
    }
    const RecordedRun *found = explainer->explanation->counterexample;
    bool ran = explainer_run_sanitized(explainer, sanitized, found);
    /* A fault may show only on the larger input. */
    if (!explainer->explanation->fault && has_smaller_counterexample(explainer)) {
        ran |= explainer_run_sanitized(explainer, sanitized, NULL);
    }
    return ran;
}

void failure_explain(const Explainer *explainer)
{
    const Outcome *outcome = explainer->failure->outcome;
    explainer_record_fault(explainer, outcome, explainer->failure->test);
    bool ran_sanitized = false;
    if (!sanitizers_support(explainer->verdict->language)) {
        explain_without_sanitizers(explainer);
    } else if (outcome->code == VERDICT_RTE || outcome->code == VERDICT_MLE) {
        ran_sanitized = explain_crash(explainer);
    } else {
        ran_sanitized = explain_wrong_output(explainer);
    }
    if (!explainer->explanation->fault && ran_sanitized) {
        uninitialised_check(explainer);
    }
    if (!explainer->explanation->fault) {
        add_no_fault_note(explainer, ran_sanitized);
    }
}
