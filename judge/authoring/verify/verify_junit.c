#include "authoring/verify/verify_junit.h"

#include "report/reveal.h"

/* The verdict's message, and under it the evidence of the first failure that may be shown. */
static char *describe(const Verdict *verdict)
{
    g_autofree char *message = reveal_message(verdict);
    g_autofree char *evidence = NULL;
    for (size_t index = 0; index < verdict->tests->len && !evidence; index++) {
        evidence =
            reveal_evidence(verdict->problem, &g_array_index(verdict->tests, TestVerdict, index));
    }
    return g_strjoin("\n", message, evidence, NULL);
}

/* Whether the verdict is remembered, and why its language was chosen. NULL if neither applies. */
static char *describe_origin(const Verdict *verdict, double seconds)
{
    GString *origin = g_string_new(NULL);
    if (verdict->is_remembered) {
        g_string_append_printf(
            origin,
            "Not run again: the verdict is remembered from an earlier run, which took %.3f s.",
            seconds);
    }
    if (verdict->language_reason) {
        g_string_append_printf(origin, "%sIt was %s.", origin->len > 0 ? " " : "",
                               verdict->language_reason);
    }
    return g_string_free(origin, origin->len == 0);
}

static void add_submission(Junit *junit, const CheckedExample *checked)
{
    const Verdict *verdict = checked->verdict;
    g_autofree char *detail = describe(verdict);
    bool may_name_tests = verdict->problem->reveal != REVEAL_SAMPLES;
    JunitCase added = {.name = checked->example->name,
                       .message = may_name_tests ? checked->mismatch : "it is not as expected",
                       .detail = detail};
    for (size_t index = 0; index < verdict->tests->len; index++) {
        added.seconds += g_array_index(verdict->tests, TestVerdict, index).outcome->wall_ms / 1000;
    }
    g_autofree char *origin = describe_origin(verdict, added.seconds);
    added.note = origin;
    if (verdict->is_remembered) {
        added.seconds = 0;
    }
    if (checked->mismatch) {
        added.result = verdict->code == VERDICT_JE ? JUNIT_ERROR : JUNIT_FAILED;
    }
    junit_add_case(junit, added);
}

static void add_findings(Junit *junit, const Verification *verification, FindingKind kind,
                         bool strict)
{
    static const JunitResult LENIENT[] = {
        [FINDING_ERROR] = JUNIT_FAILED,
        [FINDING_WARNING] = JUNIT_PASSED,
        [FINDING_SKIPPED] = JUNIT_SKIPPED,
    };
    const GPtrArray *list = verification->findings.lists[kind];
    JunitResult result = strict ? JUNIT_FAILED : LENIENT[kind];
    if (kind == FINDING_ERROR && (verification->unusable || verification->judge_failed)) {
        result = JUNIT_ERROR;
    }
    for (size_t index = 0; index < list->len; index++) {
        const char *finding = list->pdata[index];
        g_autofree char *first_line = g_strndup(finding, strcspn(finding, "\n"));
        g_autofree char *name = g_strconcat(findings_kind_name(kind), ": ", first_line, NULL);
        junit_add_case(junit, (JunitCase){.name = name, .result = result, .message = first_line});
    }
}

void verify_junit_add(Junit *junit, const Verification *verification, bool strict)
{
    junit_start_suite(junit, verification->name);
    for (size_t index = 0; index < verification->checked->len; index++) {
        add_submission(junit, verification_example(verification, index));
    }
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        add_findings(junit, verification, kind, strict);
    }
}
