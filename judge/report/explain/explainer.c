#include "report/explain/explainer.h"

#include "engine/check/fault_kinds.h"
#include "language/compile/sanitizers.h"
#include "problem/description/values.h"
#include "report/reveal.h"

#include <signal.h>

void explainer_add_note(const Explainer *explainer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(explainer->explanation->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

bool explainer_may_show(const Explainer *explainer, const Test *test)
{
    return !test || test->is_sample || test->full_feedback || explainer->options.use_secrets;
}

/* An interactor's input means nothing to the author. */
bool explainer_falls_back_on_test(const Explainer *explainer)
{
    const Problem *problem = explainer->verdict->problem;
    return explainer->options.falls_back_on_test && !problem->interactor &&
           reveal_shows_name(problem, explainer->failure->test);
}

Program *explainer_build(const Explainer *explainer, char *const *flags, char **log)
{
    Submission submission = explainer->submission;
    submission.extra_flags = flags;
    g_autoptr(Verdict) scratch = verdict_new(explainer->verdict->problem, "");
    g_autoptr(GError) error = NULL;
    scratch->language = explainer->verdict->language;
    Program *program = submission_build(&submission, explainer->tester.reference->engine,
                                        explainer->tester.boxes, scratch, &error);
    if (log) {
        *log = g_strdup(scratch->compilation.log);
    }
    return program;
}

Program *explainer_build_sanitized(const Explainer *explainer)
{
    return sanitizers_support(explainer->verdict->language)
               ? explainer_build(explainer, SANITIZE_FLAGS, NULL)
               : NULL;
}

void explainer_set_counterexample(const Explainer *explainer, RecordedRun **run)
{
    const Description *description = explainer->verdict->problem->description;
    Explanation *explanation = explainer->explanation;
    if (description) {
        g_autoptr(Values) values = values_parse(description, (*run)->input, NULL);
        explanation->arguments = values ? values_show(values) : NULL;
        g_clear_pointer(&explanation->call, call_view_free);
        if (values && explainer->verdict->mode == MODE_FUNCTION) {
            explanation->call = call_view_new(values, *run);
        }
    }
    recorded_run_replace(&explanation->counterexample, run);
}

/* Unoptimised frames are larger, so a recursion that fits when judged may overflow when checked. */
static bool may_have_overflowed(const Explainer *explainer)
{
    const Outcome *outcome = explainer->failure->outcome;
    return outcome->signal == SIGSEGV || outcome->code == VERDICT_MLE ||
           outcome->code == VERDICT_TLE;
}

void explainer_record_fault(const Explainer *explainer, const Outcome *outcome, const Test *test)
{
    if (outcome->code != VERDICT_RTE && outcome->code != VERDICT_MLE) {
        return;
    }
    g_autoptr(Fault) fault = fault_read(outcome->judge_message, explainer->submission.files);
    if (!fault) {
        return;
    }
    if (strcmp(fault->kind, FAULT_STACK_OVERFLOW) == 0 && !may_have_overflowed(explainer)) {
        return;
    }
    if (!explainer_may_show(explainer, test)) {
        fault_hide_data(fault);
    }
    g_clear_pointer(&explainer->explanation->fault, fault_free);
    explainer->explanation->fault = g_steal_pointer(&fault);
}

bool explainer_run_sanitized(const Explainer *explainer, const Program *sanitized,
                             const RecordedRun *run)
{
    StressTester tester = explainer->tester;
    tester.program = sanitized;
    tester.limits = sanitizers_limits(tester.limits);
    g_autoptr(RecordedRun) checked =
        run ? stress_tester_repeat(&tester, run)
            : stress_tester_try_test(&tester, explainer->failure->test);
    if (checked) {
        explainer_record_fault(explainer, &checked->outcome, checked->test);
    }
    return checked != NULL;
}
