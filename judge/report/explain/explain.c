#include "report/explain/explain.h"

#include "engine/unit_tests/suite_files.h"
#include "language/output_files.h"
#include "report/explain/deadline_timer.h"
#include "report/explain/failure.h"
#include "report/explain/slowness.h"

#define NOT_BUILT "It could not be built again within the time."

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

/* It has no input to make smaller, so the framework's own message is all that there is. */
static void explain_unit_test(Explainer *explainer)
{
    const TestVerdict *failure = explainer->failure;
    const Verdict *verdict = explainer->verdict;
    g_autoptr(Bundle) none = bundle_new();
    g_autoptr(Bundle) sent = explainer->submission.files;
    /* A traceback has the names under which the suite met the files. */
    explainer->submission.files =
        suite_files_select(verdict->problem, verdict->language, sent, none);
    explainer_record_fault(explainer, failure->outcome, failure->test);
    if (failure->test->unit.is_shown || explainer->options.use_secrets) {
        explainer->explanation->unit_failure = failure;
    } else if (!explainer->explanation->fault) {
        explainer_add_note(explainer, "It fails a secret unit test, whose message is not shown.");
    }
}

static void explain_snippet(const Explainer *explainer)
{
    explainer_record_fault(explainer, explainer->failure->outcome, explainer->failure->test);
    explainer_add_note(explainer, "This test is a few lines of code that call yours.");
    if (explainer_falls_back_on_test(explainer)) {
        explainer->explanation->failing_test = explainer->failure->test;
    }
}

static void explain_by_running(Explainer *explainer)
{
    Explanation *explanation = explainer->explanation;
    g_autoptr(Program) program = explainer_build(explainer, NULL, NULL);
    explainer->tester.program = program;
    if (!program) {
        explainer_add_note(explainer, NOT_BUILT);
    } else if (explainer->failure->outcome->code == VERDICT_TLE) {
        slowness_explain(explainer);
    } else {
        failure_explain(explainer);
    }
    bool has_growth = explanation->growth && explanation->growth->own.fit.class != GROWTH_UNKNOWN;
    if (!explanation->counterexample && !has_growth && explainer_falls_back_on_test(explainer)) {
        explanation->failing_test = explainer->failure->test;
    }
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
    if (verdict->language == &OUTPUT_FILES) {
        explainer_add_note(&explainer, "These are outputs, so there is no program to look into.");
    } else if (!submission_read(&explainer.submission, reference->engine, verdict->problem, path,
                                verdict->language, NULL)) {
        explainer_add_note(&explainer, NOT_BUILT);
    } else if (failure->test->unit.id) {
        explain_unit_test(&explainer);
    } else if (failure->test->snippet.code) {
        explain_snippet(&explainer);
    } else {
        explain_by_running(&explainer);
    }
    submission_clear(&explainer.submission);
    return explanation;
}
