#include "tests/support/saved_folder.h"

#include "authoring/verify/structure.h"
#include "problem/formats/load.h"

TestSuite(structure, .timeout = 30);

#define VERSION "problem.yaml=problem_format_version: 2025-09\n"
#define METADATA VERSION "name: Sum\nuuid: 1\n"
#define STATEMENT "|statement/problem.en.md"
#define VALIDATOR "|input_validators/check.py"
#define SOLUTION "|submissions/accepted/sum.py"
#define SECRET "|data/secret/1.in|data/secret/1.ans"
#define COMPLETE METADATA STATEMENT VALIDATOR SOLUTION SECRET

/* Expects one finding, of that kind and with those `words`; or none if they are NULL. */
static void expect_finding(const char *files, FindingKind kind, const char *words)
{
    auto_saved_folder folder = saved_folder(files);
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_JUDGE, &error);
    cr_assert(problem, "%s: %s", files, error->message);
    Findings findings;
    findings_init(&findings);
    structure_check(NULL, problem, &findings);
    for (FindingKind each = 0; each < FINDING_KINDS; each++) {
        const GPtrArray *list = findings.lists[each];
        size_t wanted = words && each == kind;
        cr_assert_eq(list->len, wanted, "%s: %u of the kind %s", files, list->len,
                     findings_kind_name(each));
    }
    if (words) {
        const char *text = findings.lists[kind]->pdata[0];
        cr_expect(strstr(text, words), "wanted: %s\ngot: %s", words, text);
    }
    findings_clear(&findings);
}

Test(structure, a_complete_package_has_no_findings)
{
    expect_finding(COMPLETE, FINDING_ERROR, NULL);
}

Test(structure, a_plain_folder_needs_only_a_solution)
{
    expect_finding("1.in|1.ans" SOLUTION, FINDING_ERROR, NULL);
    expect_finding("1.in|1.ans", FINDING_ERROR, "has no accepted submission");
}

Test(structure, each_missing_part_is_named)
{
    expect_finding(METADATA STATEMENT VALIDATOR SECRET, FINDING_ERROR, "no accepted submission");
    expect_finding(METADATA STATEMENT SOLUTION SECRET, FINDING_WARNING, "has no input validator");
    expect_finding(METADATA VALIDATOR SOLUTION SECRET, FINDING_WARNING,
                   "has no statement, such as statement/problem.en.md");
    expect_finding(VERSION "name: Sum" STATEMENT VALIDATOR SOLUTION SECRET, FINDING_WARNING,
                   "has no uuid");
    expect_finding(METADATA STATEMENT VALIDATOR SOLUTION "|data/sample/1.in|data/sample/1.ans",
                   FINDING_WARNING, "has no secret tests");
}

Test(structure, the_statement_belongs_in_the_folder_of_its_version)
{
    expect_finding(METADATA "|problem_statement/problem.en.md" VALIDATOR SOLUTION SECRET,
                   FINDING_WARNING, "calls it statement/");
    expect_finding("problem.yaml=name: Sum" STATEMENT VALIDATOR SOLUTION SECRET, FINDING_WARNING,
                   "calls it problem_statement/");
}

Test(structure, a_license_must_be_known_and_may_need_an_owner)
{
    expect_finding(METADATA "license: gpl" STATEMENT VALIDATOR SOLUTION SECRET, FINDING_WARNING,
                   "problem.yaml:4: license should be one of");
    expect_finding(METADATA "license: cc by" STATEMENT VALIDATOR SOLUTION SECRET, FINDING_WARNING,
                   "needs a rights_owner");
    expect_finding(METADATA "license: cc by\ncredits: Ann" STATEMENT VALIDATOR SOLUTION SECRET,
                   FINDING_WARNING, NULL);
}

Test(structure, tests_that_other_judges_would_misread_are_warned_of_once)
{
    expect_finding(COMPLETE
                   "|data/secret/a b.in|data/secret/a b.ans|data/secret/c d.in|data/secret/c d.ans",
                   FINDING_WARNING, "a b.in: a test's name should have only");
    expect_finding(
        COMPLETE
        "|data/secret/2.in|data/secret/2.ans=1\r\n|data/secret/3.in=1\r\n|data/secret/3.ans",
        FINDING_WARNING, "the test secret/2, and perhaps others, has CRLF");
}
