#include "report/explain/explain.h"

#include "report/explain/inquiry.h"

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

Explanation *explain_verdict(const Reference *reference, WorkerBoxes *boxes, const char *path,
                             const Verdict *verdict, ExplainOptions options)
{
    Explanation *explanation = explanation_new();
    gint64 deadline_us = g_get_monotonic_time() + (gint64)(options.seconds * G_USEC_PER_SEC);
    const TestVerdict *failure = verdict->code == VERDICT_JE ? NULL : choose_failure(verdict);
    if (!failure) {
        return explanation;
    }
    Inquiry inquiry = {
        .lab = {reference, boxes, .limits = verdict->limits, .model = failure->test,
                .until_us = deadline_us},
        .verdict = verdict,
        .failure = failure,
        .submission = {.given = options.files, .mode = verdict->mode},
        .options = options,
        .explanation = explanation,
    };
    G_GNUC_UNUSED g_autoptr(Alarm) alarm = alarm_new(boxes, deadline_us);
    bool read = submission_read(&inquiry.submission, reference->engine, verdict->problem, path,
                                verdict->language, NULL);
    g_autoptr(Program) program = read ? inquiry_build(&inquiry, false) : NULL;
    inquiry.lab.program = program;
    if (!program) {
        inquiry_note(&inquiry, "It could not be built again within the time.");
    } else if (failure->outcome->code == VERDICT_TLE) {
        slowness_explain(&inquiry);
    } else {
        failure_explain(&inquiry);
    }
    submission_clear(&inquiry.submission);
    return explanation;
}
