#include "explain/explain.h"

#include "check/fault_kinds.h"
#include "engine/submission.h"
#include "explain/search.h"
#include "language/sanitize.h"
#include "problem/sampler.h"

#include <signal.h>

enum {
    /* A new input may take this much, or some times what the failing test took. */
    QUICK_MS = 300,
    TIMES_THE_FAILING_TEST = 4,
    /* Of tokens: no sound program needs a noticeable time for such an input. */
    TRIVIAL_COUNT = 12,
    LARGE_BYTES = 200,
};

typedef struct {
    Lab lab;
    const Verdict *verdict;
    const TestVerdict *failure;
    Submission submission;
    ExplainOptions options;
    Explanation *explanation;
} Inquiry;

Explanation *explanation_new(void)
{
    Explanation *explanation = g_new0(Explanation, 1);
    explanation->notes = g_ptr_array_new_with_free_func(g_free);
    return explanation;
}

void explanation_free(Explanation *explanation)
{
    g_clear_pointer(&explanation->counterexample, probe_free);
    g_free(explanation->arguments);
    g_clear_pointer(&explanation->fault, fault_free);
    g_clear_pointer(&explanation->growth, growth_free);
    g_ptr_array_unref(explanation->notes);
    g_free(explanation);
}

G_GNUC_PRINTF(2, 3) static void note(const Inquiry *inquiry, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(inquiry->explanation->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static bool may_show(const Inquiry *inquiry, const Test *test)
{
    return !test || test->is_sample || inquiry->options.use_secrets;
}

static Program *build(const Inquiry *inquiry, bool sanitized)
{
    Submission submission = inquiry->submission;
    submission.extra_flags = sanitized ? SANITIZE_FLAGS : NULL;
    g_autoptr(Verdict) scratch = verdict_new(inquiry->verdict->problem, "");
    g_autoptr(GError) error = NULL;
    scratch->language = inquiry->verdict->language;
    return submission_build(&submission, inquiry->lab.reference->engine, inquiry->lab.crew, scratch,
                            &error);
}

static void set_counterexample(const Inquiry *inquiry, Probe **probe)
{
    const Description *description = inquiry->verdict->problem->description;
    Explanation *explanation = inquiry->explanation;
    g_autoptr(Values) values =
        description ? values_parse(description, (*probe)->input, NULL) : NULL;
    explanation->arguments = values ? values_show(values) : NULL;
    probe_replace(&explanation->counterexample, probe);
}

static void note_search(const Inquiry *inquiry, const SearchResult *result)
{
    const Reference *reference = inquiry->lab.reference;
    if (result->unsteady) {
        note(inquiry, "The program gives different results for the same input. Look for a variable "
                      "that is read before it is set, or for random numbers or the clock.");
    } else if (result->unfinished) {
        note(inquiry, "The time ran out before a failing input could be confirmed.");
    } else if (!result->found && reference->obstacle) {
        note(inquiry, "No failing input can be shown: %s.", reference->obstacle);
    } else if (!result->found && result->tried == 0) {
        note(inquiry, "No failing input can be shown: no new input could be tried.");
    } else if (!result->found) {
        note(inquiry,
             "No failing input can be shown: it did not fail in this way on any of the %u new "
             "inputs that were tried.",
             result->tried);
    } else if (result->found->test && reference->obstacle) {
        note(inquiry, "Only the problem's own tests were tried: %s.", reference->obstacle);
    } else if (g_bytes_get_size(result->found->input) > LARGE_BYTES && result->tried > 0) {
        note(inquiry,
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
        set_counterexample(inquiry, &result.found);
    }
}

/* Unoptimised frames are larger, so a recursion that fits when judged may overflow when checked. */
static bool may_have_overflowed(const Inquiry *inquiry)
{
    const Outcome *outcome = inquiry->failure->outcome;
    return outcome->signal == SIGSEGV || outcome->code == VERDICT_MLE ||
           outcome->code == VERDICT_TLE;
}

/* A fault that is found replaces any that was found before. */
static void take_fault(const Inquiry *inquiry, const Outcome *outcome, const Test *test)
{
    bool crashed = outcome->code == VERDICT_RTE || outcome->code == VERDICT_MLE;
    g_autoptr(Fault) fault =
        crashed ? fault_read(outcome->judge_message, inquiry->submission.files) : NULL;
    if (!fault ||
        (strcmp(fault->kind, FAULT_STACK_OVERFLOW) == 0 && !may_have_overflowed(inquiry))) {
        return;
    }
    if (!may_show(inquiry, test)) {
        fault_hide_data(fault);
    }
    g_clear_pointer(&inquiry->explanation->fault, fault_free);
    inquiry->explanation->fault = g_steal_pointer(&fault);
}

/* Runs `probe` again under the sanitizers, or else the failing test. Says if it saw the run end. */
static bool examine(const Inquiry *inquiry, const Program *sanitized, const Probe *probe)
{
    Lab lab = inquiry->lab;
    lab.program = sanitized;
    lab.limits = sanitize_limits(lab.limits);
    g_autoptr(Probe) checked =
        probe ? lab_repeat(&lab, probe) : lab_try_test(&lab, inquiry->failure->test);
    if (checked) {
        take_fault(inquiry, &checked->outcome, checked->test);
    }
    return checked != NULL;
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
        take_fault(inquiry, &probe->outcome, probe->test);
    }
}

static void note_no_fault(const Inquiry *inquiry, bool examined)
{
    const Outcome *outcome = inquiry->failure->outcome;
    if (sanitize_supports(inquiry->verdict->language) && !examined) {
        note(inquiry, "It could not be checked with sanitizers within the time.");
    } else if (outcome->code == VERDICT_RTE && outcome->signal == 0 &&
               may_show(inquiry, inquiry->failure->test)) {
        note(inquiry,
             "No fault was seen: the program itself ended with status %d, and must end "
             "with 0.",
             outcome->exit_code);
    } else if (outcome->code == VERDICT_RTE) {
        note(inquiry, "The crash could not be traced to a line.");
    }
}

/*
 * For a crash the line matters most, so it is looked for first, and again on the smaller input.
 * For a wrong answer the input comes first.
 */
static void explain_failure(const Inquiry *inquiry)
{
    const Explanation *explanation = inquiry->explanation;
    const TestVerdict *failure = inquiry->failure;
    bool sanitizable = sanitize_supports(inquiry->verdict->language);
    bool crashed = failure->outcome->code == VERDICT_RTE || failure->outcome->code == VERDICT_MLE;
    take_fault(inquiry, failure->outcome, failure->test);
    if (!sanitizable && !explanation->fault && failure->outcome->code == VERDICT_MLE) {
        trace_recursion(inquiry);
    }
    g_autoptr(Program) sanitized = sanitizable && crashed ? build(inquiry, true) : NULL;
    bool examined = sanitized && examine(inquiry, sanitized, NULL);
    find_counterexample(inquiry, sanitizable ? 0.6 : 1);
    sanitized = sanitizable && !crashed ? build(inquiry, true) : sanitized;
    const Probe *small = explanation->counterexample;
    if (small && sanitized && !(crashed && small->test == failure->test)) {
        examined |= examine(inquiry, sanitized, small);
    } else if (small && !sanitized) {
        take_fault(inquiry, &small->outcome, small->test);
    }
    if (sanitized && !crashed && !explanation->fault && !(small && small->test == failure->test)) {
        examined |= examine(inquiry, sanitized, NULL);
    }
    if (!explanation->fault) {
        note_no_fault(inquiry, examined);
    }
}

/* A lone number counts as a size, as the floors of a building do. */
static bool is_trivial(const Values *values)
{
    bool trivial = values && values_count(values) <= TRIVIAL_COUNT;
    for (size_t index = 0; trivial && index < values->len; index++) {
        const Value *value = values_at(values, index);
        if (value_has_words(value)) {
            trivial = value->parameter->word_length.most <= TRIVIAL_COUNT ||
                      (value_size(value) == 1 && strlen(value->cells[0].word) <= TRIVIAL_COUNT);
        } else if (value->parameter->type.rank == 0) {
            trivial = fabsl(value->cells[0].number) <= TRIVIAL_COUNT;
        }
    }
    return trivial;
}

/* A copy whose program may have `share` of the time that is left, if the limit allows as much. */
static Lab allow(const Lab *lab, double share)
{
    return lab_hurried(lab, fmin(lab_left_ms(lab) * share, lab->limits.cpu_us / 1000.0));
}

/* On a busy machine, any program may run out of wall time. */
static bool kept_computing(const Lab *lab, const Probe *probe)
{
    return probe && probe->outcome.code == VERDICT_TLE && probe->outcome.cpu_ms >= QUICK_MS &&
           probe->outcome.cpu_ms * 1000 >= lab->limits.cpu_us / 3.0;
}

/* The smallest input that there is, if the program is too slow even for that. */
static Probe *find_hang_on_least(const Inquiry *inquiry)
{
    const Description *description = inquiry->verdict->problem->description;
    g_autoptr(Values) least = sampler_edge(description, false);
    g_autoptr(GBytes) input = is_trivial(least) ? values_print(least) : NULL;
    Lab brief = allow(&inquiry->lab, 0.2);
    g_autoptr(Probe) first =
        input && lab_is_valid(&brief, input) ? lab_try_input(&brief, input) : NULL;
    /* A table that is filled in advance takes long too, but ends. */
    Lab patient = allow(&inquiry->lab, 0.4);
    g_autoptr(Probe) again = kept_computing(&brief, first) ? lab_repeat(&patient, first) : NULL;
    return kept_computing(&patient, again) ? g_steal_pointer(&again) : NULL;
}

/* The slow test, if it is too small for any growth to be the cause. */
static Probe *find_hang_on_test(const Inquiry *inquiry)
{
    const Description *description = inquiry->verdict->problem->description;
    const Test *test = inquiry->failure->test;
    g_autoptr(GBytes) input = may_show(inquiry, test) ? lab_read_input(&inquiry->lab, test) : NULL;
    g_autoptr(Values) values = input ? values_parse(description, input, NULL) : NULL;
    Lab lab = allow(&inquiry->lab, 0.3);
    g_autoptr(Probe) probe = is_trivial(values) ? lab_try_test(&lab, test) : NULL;
    return kept_computing(&lab, probe) ? g_steal_pointer(&probe) : NULL;
}

static Probe *find_hang(const Inquiry *inquiry)
{
    if (!inquiry->verdict->problem->description) {
        return NULL;
    }
    return find_hang_on_test(inquiry) ?: find_hang_on_least(inquiry);
}

static void explain_hang(const Inquiry *inquiry, Probe **hang)
{
    note(inquiry,
         "It was still computing after %.1f s on this small input, so the size of the input is "
         "not the cause. Look for a loop or a recursion that never ends.",
         (*hang)->outcome.cpu_ms / 1000);
    set_counterexample(inquiry, hang);
    g_autoptr(Program) sanitized =
        sanitize_supports(inquiry->verdict->language) ? build(inquiry, true) : NULL;
    Inquiry brief = *inquiry;
    brief.lab = lab_hurried(&inquiry->lab, QUICK_MS);
    if (sanitized) {
        examine(&brief, sanitized, inquiry->explanation->counterexample);
    }
}

static void explain_slowness(const Inquiry *inquiry)
{
    if (inquiry->failure->outcome->stop == STOP_WALL &&
        inquiry->failure->outcome->cpu_ms * 1000 <= inquiry->lab.limits.cpu_us) {
        note(inquiry, "The program was not computing but waiting: it sleeps, or waits for a lock, "
                      "a thread or an answer that never comes.");
        return;
    }
    g_autoptr(Probe) hang = find_hang(inquiry);
    if (hang) {
        explain_hang(inquiry, &hang);
        return;
    }
    Growth *growth = inquiry->explanation->growth = growth_measure(&inquiry->lab);
    if (growth && !may_show(inquiry, inquiry->failure->test)) {
        growth_round_sizes(growth);
    }
    if (!growth || growth->own.fit.class == GROWTH_UNKNOWN) {
        note(inquiry, "There is too little evidence to say how its time grows. It may loop for "
                      "ever, or be slow only on inputs of a particular shape.");
    }
}

/* The first test with the overall verdict; where a package forgives failures, the first of them. */
static const TestVerdict *choose_failure(const Verdict *verdict)
{
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *test = &g_array_index(verdict->tests, TestVerdict, index);
        VerdictCode code = test->outcome->code;
        if (code != VERDICT_AC && (code == verdict->code || verdict->code == VERDICT_AC)) {
            return test;
        }
    }
    return NULL;
}

Explanation *explain_verdict(const Reference *reference, Crew *crew, const char *path,
                             const Verdict *verdict, ExplainOptions options)
{
    Explanation *explanation = explanation_new();
    gint64 deadline_us = g_get_monotonic_time() + (gint64)(options.seconds * G_USEC_PER_SEC);
    const TestVerdict *failure = verdict->code == VERDICT_JE ? NULL : choose_failure(verdict);
    if (!failure) {
        return explanation;
    }
    Inquiry inquiry = {{reference, crew, NULL, verdict->limits, failure->test, deadline_us},
                       verdict,
                       failure,
                       {.given = options.files, .mode = verdict->mode},
                       options,
                       explanation};
    G_GNUC_UNUSED g_autoptr(Alarm) alarm = alarm_new(crew, deadline_us);
    bool read = submission_read(&inquiry.submission, reference->engine, verdict->problem, path,
                                verdict->language, NULL);
    g_autoptr(Program) program = read ? build(&inquiry, false) : NULL;
    inquiry.lab.program = program;
    if (!program) {
        note(&inquiry, "It could not be built again within the time.");
    } else if (failure->outcome->code == VERDICT_TLE) {
        explain_slowness(&inquiry);
    } else {
        explain_failure(&inquiry);
    }
    submission_clear(&inquiry.submission);
    return explanation;
}
