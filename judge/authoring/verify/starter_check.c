#include "authoring/verify/starter_check.h"

enum { NAMED_TESTS = 8 };

/* Of Test. One that is worth nothing may be meant to check only that the files are there. */
static GPtrArray *list_passed(const Verdict *verdict)
{
    GPtrArray *passed = g_ptr_array_new();
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        bool counts = !verdict->problem->course.has_marks || listed->score > 0;
        if (listed->outcome->code == VERDICT_AC && counts) {
            g_ptr_array_add(passed, (Test *)listed->test);
        }
    }
    return passed;
}

static char *name_tests(const GPtrArray *tests)
{
    GString *names = g_string_new(NULL);
    for (size_t index = 0; index < MIN(tests->len, NAMED_TESTS); index++) {
        const Test *test = tests->pdata[index];
        g_string_append_printf(names, "%s%s", index > 0 ? ", " : "", test->name);
    }
    if (tests->len > NAMED_TESTS) {
        g_string_append_printf(names, " and %u more", tests->len - NAMED_TESTS);
    }
    return g_string_free(names, FALSE);
}

void starter_check_run(Engine *engine, Verification *verification)
{
    const Problem *problem = verification->problem;
    if (!problem->suite.files || !problem->course.starter) {
        return;
    }
    g_autofree char *path = g_build_filename(problem->folder, "starter", NULL);
    JobOptions options = {.files = problem->course.starter, .all = true};
    g_autoptr(Verdict) verdict = job_finish(job_start(engine, problem, path, options), NULL, 0, 1);
    g_autoptr(GPtrArray) passed = list_passed(verdict);
    g_autofree char *names = name_tests(passed);
    Findings *findings = &verification->findings;
    if (verdict_is_undecided(verdict)) {
        findings_add(findings, FINDING_SKIPPED, "%s: could not be judged: %s", path,
                     verdict->refusal ?: verdict->message);
    } else if (verdict->code == VERDICT_AC && verdict->score >= verdict->max_score) {
        findings_add(findings, FINDING_ERROR,
                     "%s: passes every test, so a student who changes nothing gets the full mark",
                     path);
    } else if (passed->len > 0) {
        findings_add(findings, FINDING_WARNING,
                     "%s: passes %s, and so will a student who changes nothing; make each test ask "
                     "for more, or give it \"points: 0\"",
                     path, names);
    }
}
