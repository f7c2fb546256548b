#include "report/explain/explain.h"

#include "report/explain/deadline_timer.h"
#include "report/explain/failure.h"
#include "report/explain/slowness.h"

/* The first test with the overall verdict; where a package forgives failures, the first of them. */
static const TestVerdict *choose_failure(const Verdict *verdict)
{
    if (verdict->code == VERDICT_JE) {
        return NULL;
    }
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
    const TestVerdict *failure = choose_failure(verdict);
    if (!failure) {
        return explanation;
    }
    Explainer explainer = {
        .tester = {reference, boxes, .limits = verdict->limits, .model = failure->test,
                   .until_us = deadline_us},
        .verdict = verdict,
        .failure = failure,
        .submission = {.given = options.files, .mode = verdict->mode},
        .options = options,
        .explanation = explanation,
    };
    G_GNUC_UNUSED g_autoptr(DeadlineTimer) timer = deadline_timer_new(boxes, deadline_us);
    bool read = submission_read(&explainer.submission, reference->engine, verdict->problem, path,
                                verdict->language, NULL);
    g_autoptr(Program) program = read ? explainer_build(&explainer) : NULL;
    explainer.tester.program = program;
    if (!program) {
        explainer_add_note(&explainer, "It could not be built again within the time.");
    } else if (failure->outcome->code == VERDICT_TLE) {
        slowness_explain(&explainer);
    } else {
        failure_explain(&explainer);
    }
    bool has_growth = explanation->growth && explanation->growth->own.fit.class != GROWTH_UNKNOWN;
    if (!explanation->counterexample && !has_growth && explainer_falls_back_on_test(&explainer)) {
        explanation->failing_test = failure->test;
    }
    submission_clear(&explainer.submission);
    return explanation;
}
