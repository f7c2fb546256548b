/* Any failure but a timeout: a small input that shows it, and the line of a fault. */
#include "engine/check/fault_kinds.h"
#include "language/compile/sanitize.h"
#include "report/explain/inquiry.h"
#include "report/explain/search.h"

enum {
    /* A new input may take QUICK_MS, and some times what the failing test took. */
    TIMES_THE_FAILING_TEST = 4,
    LARGE_BYTES = 200,
};

static void note_search(const Inquiry *inquiry, const SearchResult *result)
{
    const Reference *reference = inquiry->lab.reference;
    if (result->unsteady) {
        inquiry_note(inquiry,
                     "The program gives different results for the same input. Look for a variable "
                     "that is read before it is set, or for random numbers or the clock.");
    } else if (result->unfinished) {
        inquiry_note(inquiry, "The time ran out before a failing input could be confirmed.");
    } else if (!result->found && reference->obstacle) {
        inquiry_note(inquiry, "No failing input can be shown: %s.", reference->obstacle);
    } else if (!result->found && result->tried == 0) {
        bool is_secret = !inquiry_may_show(inquiry, inquiry->failure->test);
        inquiry_note(inquiry, "No failing input can be shown: %sno new input could be tried.",
                     is_secret ? "the test is secret, and " : "");
    } else if (!result->found) {
        inquiry_note(
            inquiry,
            "No failing input can be shown: it did not fail in this way on any of the %u new "
            "inputs that were tried.",
            result->tried);
    } else if (result->found->test && reference->obstacle) {
        inquiry_note(inquiry, "Only the problem's own tests were tried: %s.", reference->obstacle);
    } else if (g_bytes_get_size(result->found->input) > LARGE_BYTES && result->tried > 0) {
        inquiry_note(inquiry,
                     "That is the smallest failing input among the %u that were tried. The "
                     "mistake may show only when the input is large.",
                     result->tried);
    }
}

static void find_counterexample(const Inquiry *inquiry, double share)
{
    const Outcome *outcome = inquiry->failure->outcome;
    Lab part = lab_part(&inquiry->lab, share);
    Lab quick = lab_hurried(&part, fmin(QUICK_MS + TIMES_THE_FAILING_TEST * outcome->wall_ms,
                                        part.limits.cpu_us / 1000.0));
    SearchOptions options = {outcome->code, inquiry->failure->test, inquiry->options.use_secrets};
    g_auto(SearchResult) result = search_counterexample(&quick, options);
    note_search(inquiry, &result);
    if (result.found) {
        inquiry_set_counterexample(inquiry, &result.found);
    }
}

/*
 * A runtime's stack may be as large as the memory limit, which then ends a runaway recursion before
 * the runtime can name it. A stack of half the limit runs out first, and only if it is to blame.
 */
static void trace_recursion(const Inquiry *inquiry)
{
    Lab lab = inquiry->lab;
    lab.limits = sanitize_limits(lab.limits);
    lab.limits.stack_kib = inquiry->lab.limits.memory_kib / 2;
    g_autoptr(Probe) probe = lab_try_test(&lab, inquiry->failure->test);
    g_autoptr(Fault) fault =
        probe ? fault_read(probe->outcome.judge_message, inquiry->submission.files) : NULL;
    if (fault && fault_kinds_is_recursion(fault->kind, fault->detail)) {
        inquiry_take_fault(inquiry, &probe->outcome, probe->test);
    }
}

static void note_no_fault(const Inquiry *inquiry, bool examined)
{
    const Outcome *outcome = inquiry->failure->outcome;
    if (sanitize_supports(inquiry->verdict->language) && !examined) {
        inquiry_note(inquiry, "It could not be checked with sanitizers within the time.");
    } else if (outcome->code == VERDICT_RTE && outcome->signal == 0 &&
               inquiry_may_show(inquiry, inquiry->failure->test)) {
        inquiry_note(inquiry,
                     "No fault was seen: the program itself ended with status %d, and must end "
                     "with 0.",
                     outcome->exit_code);
    } else if (outcome->code == VERDICT_RTE) {
        inquiry_note(inquiry, "The crash could not be traced to a line.");
    }
}

/*
 * For a crash the line matters most, so it is looked for first, and again on the smaller input.
 * For a wrong answer the input comes first.
 */
void failure_explain(const Inquiry *inquiry)
{
    const Explanation *explanation = inquiry->explanation;
    const TestVerdict *failure = inquiry->failure;
    bool sanitizable = sanitize_supports(inquiry->verdict->language);
    bool crashed = failure->outcome->code == VERDICT_RTE || failure->outcome->code == VERDICT_MLE;
    inquiry_take_fault(inquiry, failure->outcome, failure->test);
    if (!sanitizable && !explanation->fault && failure->outcome->code == VERDICT_MLE) {
        trace_recursion(inquiry);
    }
    g_autoptr(Program) sanitized = sanitizable && crashed ? inquiry_build(inquiry, true) : NULL;
    bool examined = sanitized && inquiry_examine(inquiry, sanitized, NULL);
    find_counterexample(inquiry, sanitizable ? 0.6 : 1);
    sanitized = sanitizable && !crashed ? inquiry_build(inquiry, true) : sanitized;
    const Probe *small = explanation->counterexample;
    if (small && sanitized && !(crashed && small->test == failure->test)) {
        examined |= inquiry_examine(inquiry, sanitized, small);
    } else if (small && !sanitized) {
        inquiry_take_fault(inquiry, &small->outcome, small->test);
    }
    if (sanitized && !crashed && !explanation->fault && !(small && small->test == failure->test)) {
        examined |= inquiry_examine(inquiry, sanitized, NULL);
    }
    if (!explanation->fault) {
        note_no_fault(inquiry, examined);
    }
}
