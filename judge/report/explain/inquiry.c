#include "report/explain/inquiry.h"

#include "engine/check/fault_kinds.h"
#include "language/compile/sanitize.h"
#include "problem/description/values.h"

#include <signal.h>

void inquiry_note(const Inquiry *inquiry, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(inquiry->explanation->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

bool inquiry_may_show(const Inquiry *inquiry, const Test *test)
{
    return !test || test->is_sample || inquiry->options.use_secrets;
}

Program *inquiry_build(const Inquiry *inquiry, bool sanitized)
{
    Submission submission = inquiry->submission;
    submission.extra_flags = sanitized ? SANITIZE_FLAGS : NULL;
    g_autoptr(Verdict) scratch = verdict_new(inquiry->verdict->problem, "");
    g_autoptr(GError) error = NULL;
    scratch->language = inquiry->verdict->language;
    return submission_build(&submission, inquiry->lab.reference->engine, inquiry->lab.boxes,
                            scratch, &error);
}

void inquiry_set_counterexample(const Inquiry *inquiry, Probe **probe)
{
    const Description *description = inquiry->verdict->problem->description;
    Explanation *explanation = inquiry->explanation;
    g_autoptr(Values) values =
        description ? values_parse(description, (*probe)->input, NULL) : NULL;
    explanation->arguments = values ? values_show(values) : NULL;
    probe_replace(&explanation->counterexample, probe);
}

/* Unoptimised frames are larger, so a recursion that fits when judged may overflow when checked. */
static bool may_have_overflowed(const Inquiry *inquiry)
{
    const Outcome *outcome = inquiry->failure->outcome;
    return outcome->signal == SIGSEGV || outcome->code == VERDICT_MLE ||
           outcome->code == VERDICT_TLE;
}

void inquiry_take_fault(const Inquiry *inquiry, const Outcome *outcome, const Test *test)
{
    bool crashed = outcome->code == VERDICT_RTE || outcome->code == VERDICT_MLE;
    g_autoptr(Fault) fault =
        crashed ? fault_read(outcome->judge_message, inquiry->submission.files) : NULL;
    if (!fault ||
        (strcmp(fault->kind, FAULT_STACK_OVERFLOW) == 0 && !may_have_overflowed(inquiry))) {
        return;
    }
    if (!inquiry_may_show(inquiry, test)) {
        fault_hide_data(fault);
    }
    g_clear_pointer(&inquiry->explanation->fault, fault_free);
    inquiry->explanation->fault = g_steal_pointer(&fault);
}

bool inquiry_examine(const Inquiry *inquiry, const Program *sanitized, const Probe *probe)
{
    Lab lab = inquiry->lab;
    lab.program = sanitized;
    lab.limits = sanitize_limits(lab.limits);
    g_autoptr(Probe) checked =
        probe ? lab_repeat(&lab, probe) : lab_try_test(&lab, inquiry->failure->test);
    if (checked) {
        inquiry_take_fault(inquiry, &checked->outcome, checked->test);
    }
    return checked != NULL;
}
