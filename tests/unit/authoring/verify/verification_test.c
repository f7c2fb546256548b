/*
 * What follows from verdicts and findings that are made up here, so that nothing is run or
 * timed.
 */
#include "tests/support/made_verdict.h"
#include "tests/support/saved_folder.h"

#include "authoring/verify/time_margins.h"
#include "authoring/verify/verify_json.h"
#include "authoring/verify/verify_totals.h"
#include "problem/formats/load.h"

#include <jansson.h>

TestSuite(verification, .timeout = 30);
TestSuite(time_margins, .timeout = 30);

#define CONTENT                                                                               \
    "|data/secret/1.in|data/secret/1.ans|submissions/accepted/a.py|submissions/accepted/b.py" \
    "|submissions/time_limit_exceeded/c.py|submissions/time_limit_exceeded/d.py"

/* The limit is 1 s. Accepted solutions should take half of it, and slow ones 1.5 times it. */
#define PACKAGE "problem.yaml=problem_format_version: 2025-09\nlimits: {time_limit: 1}" CONTENT

enum { FIRST_ACCEPTED, SECOND_ACCEPTED, FIRST_SLOW, SECOND_SLOW };

static Verification *load(const char *folder)
{
    Verification *verification = verification_new("sum", folder);
    verification->problem = problem_load(folder, LOAD_TO_JUDGE, NULL);
    cr_assert(verification->problem);
    return verification;
}

/* The result is valid until another is added. */
static CheckedExample *add_run(Verification *verification, size_t example_index, Outcome outcome)
{
    const Problem *problem = verification->problem;
    const Example *example = problem->examples->pdata[example_index];
    Verdict *verdict = made_verdict(problem, outcome.code == VERDICT_AC ? "." : "T");
    *made_outcome(verdict, 0) = outcome;
    CheckedExample checked = {.example = example, .verdict = verdict};
    g_array_append_val(verification->checked, checked);
    return &g_array_index(verification->checked, CheckedExample, verification->checked->len - 1);
}

static Outcome accepted_in(double cpu_ms)
{
    return (Outcome){.code = VERDICT_AC, .cpu_ms = cpu_ms};
}

static Outcome too_slow_in(double cpu_ms)
{
    return (Outcome){.code = VERDICT_TLE, .cpu_ms = cpu_ms};
}

static void expect_only(const Verification *verification, FindingKind kind, const char *words)
{
    const GPtrArray *list = verification->findings.lists[kind];
    cr_assert_eq(list->len, 1, "wanted: %s", words);
    cr_expect(strstr(list->pdata[0], words), "wanted: %s\ngot: %s", words, (char *)list->pdata[0]);
}

Test(verification, warnings_and_skips_fail_it_only_when_strict)
{
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        g_autoptr(Verification) verification = verification_new("sum", "sum");
        cr_expect(verification_passes(verification, true));
        findings_add(&verification->findings, kind, "something");
        cr_expect_not(verification_passes(verification, true));
        cr_expect_eq(verification_passes(verification, false), kind != FINDING_ERROR);
    }
}

Test(verification, a_failure_is_blamed_on_the_problem_or_on_the_judge)
{
    g_autoptr(GError) users = NULL;
    g_autoptr(GError) judges = NULL;
    error_input(&users, "no tests");
    error_system(&judges, "no disk");
    g_autoptr(Verification) unusable = verification_new("sum", "sum");
    g_autoptr(Verification) failed = verification_new("sum", "sum");
    verification_fail(unusable, users);
    verification_fail(failed, judges);
    cr_expect(unusable->unusable && !unusable->judge_failed);
    cr_expect(failed->judge_failed && !failed->unusable);
    expect_only(failed, FINDING_ERROR, "no disk");
}

Test(verification, the_totals_add_up_over_packages)
{
    auto_saved_folder folder = saved_folder(PACKAGE);
    g_autoptr(Verification) good = load(folder);
    add_run(good, FIRST_ACCEPTED, accepted_in(1))->verdict->is_remembered = true;
    findings_add(&good->findings, FINDING_WARNING, "something");
    g_autoptr(Verification) bad = load(folder);
    add_run(bad, FIRST_ACCEPTED, accepted_in(1));
    add_run(bad, FIRST_SLOW, accepted_in(1))->mismatch = g_strdup("it is in time");

    VerifyTotals totals = {0};
    verify_totals_add(&totals, good, false);
    verify_totals_add(&totals, bad, false);
    cr_expect_eq(totals.packages, 2);
    cr_expect_eq(totals.failed_packages, 1);
    cr_expect_eq(totals.submissions, 3);
    cr_expect_eq(totals.mismatches, 1);
    cr_expect_eq(totals.remembered, 1);
    cr_expect_eq(totals.findings[FINDING_WARNING], 1);
}

Test(verification, a_problem_that_did_not_load_still_has_a_line_of_json)
{
    g_autoptr(Verification) verification = verification_new("sum", "set/sum");
    findings_add(&verification->findings, FINDING_ERROR, "no tests");
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    verify_json_write(stream, verification, false);
    fclose(stream);
    json_auto_t *line = json_loads(text, 0, NULL);
    json_auto_t *expected =
        json_pack("{si ss ss ss sb s[s] s[] s[] sn}", "schema", 1, "type", "findings", "problem",
                  "sum", "path", "set/sum", "passed", false, "errors", "no tests", "warnings",
                  "skipped", "time_limit");
    cr_expect(json_equal(line, expected), "%s", text);
}

Test(time_margins, the_examples_nearest_to_the_limit_are_found)
{
    auto_saved_folder folder = saved_folder(PACKAGE);
    g_autoptr(Verification) verification = load(folder);
    add_run(verification, FIRST_ACCEPTED, accepted_in(500));
    add_run(verification, SECOND_ACCEPTED, accepted_in(100));
    add_run(verification, FIRST_SLOW, too_slow_in(1900));
    add_run(verification, SECOND_SLOW, too_slow_in(1500));
    time_margins_check(verification);
    cr_expect_str_eq(verification->slowest_accepted.example->name, "accepted/a.py");
    cr_expect_eq(verification->slowest_accepted.cpu_ms, 500);
    cr_expect_str_eq(verification->fastest_too_slow.example->name, "time_limit_exceeded/d.py");
    cr_expect_eq(verification->fastest_too_slow.cpu_ms, 1500);
    cr_expect(verification_passes(verification, true));
}

Test(time_margins, an_accepted_solution_near_the_limit_is_warned_of)
{
    auto_saved_folder folder = saved_folder(PACKAGE);
    g_autoptr(Verification) verification = load(folder);
    add_run(verification, FIRST_ACCEPTED, accepted_in(510))->verdict->is_remembered = true;
    time_margins_check(verification);
    expect_only(verification, FINDING_WARNING, "a.py: took a remembered 0.51 s, and 2 times that");
}

Test(time_margins, a_legacy_package_is_not_held_to_the_margin_of_a_stored_limit)
{
    auto_saved_folder folder = saved_folder("problem.yaml=name: Sum|.timelimit=1" CONTENT);
    g_autoptr(Verification) verification = load(folder);
    add_run(verification, FIRST_ACCEPTED, accepted_in(900));
    time_margins_check(verification);
    cr_expect_eq(verification->slowest_accepted.cpu_ms, 900);
    cr_expect(verification_passes(verification, true));
}

Test(time_margins, a_slow_solution_near_the_limit_is_warned_of_unless_it_was_stopped)
{
    auto_saved_folder folder = saved_folder(PACKAGE);
    Outcome outcome = too_slow_in(1200);
    g_autoptr(Verification) finished = load(folder);
    add_run(finished, FIRST_SLOW, outcome);
    time_margins_check(finished);
    expect_only(finished, FINDING_WARNING, "c.py: takes 1.20 s, which is less than 1.5 times");

    outcome.stop = STOP_CPU;
    g_autoptr(Verification) stopped = load(folder);
    add_run(stopped, FIRST_SLOW, outcome);
    time_margins_check(stopped);
    cr_expect(stopped->fastest_too_slow.stopped);
    cr_expect(verification_passes(stopped, true));
}

Test(time_margins, a_limit_is_pinned_only_in_a_folder_that_passes)
{
    auto_saved_folder folder = saved_folder(PACKAGE);
    g_autofree char *path = g_build_filename(folder, ".timelimit", NULL);

    g_autoptr(Verification) failing = load(folder);
    add_run(failing, FIRST_SLOW, accepted_in(1))->mismatch = g_strdup("it is in time");
    time_margins_pin_limit(failing);
    expect_only(failing, FINDING_ERROR, "does not pass with it");

    g_autoptr(Verification) archived = load(folder);
    archived->problem->from_archive = true;
    time_margins_pin_limit(archived);
    expect_only(archived, FINDING_ERROR, "is an archive");
    cr_expect_not(file_is_regular(path));

    g_autoptr(Verification) passing = load(folder);
    passing->problem->limits.seconds = 2.5;
    time_margins_pin_limit(passing);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    cr_expect_str_eq(text, "2.5\n");
}
