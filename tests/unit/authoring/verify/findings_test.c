#include "authoring/verify/findings.h"

#include <criterion/criterion.h>

TestSuite(findings, .timeout = 30);

static void expect_list(const Findings *findings, FindingKind kind, const char *expected)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (size_t index = 0; index < findings->lists[kind]->len; index++) {
        g_string_append_printf(joined, "%s;", (const char *)findings->lists[kind]->pdata[index]);
    }
    cr_expect_str_eq(joined->str, expected);
}

Test(findings, each_is_listed_once_under_its_kind)
{
    Findings findings;
    findings_init(&findings);
    findings_add(&findings, FINDING_ERROR, "test %d", 1);
    findings_add(&findings, FINDING_WARNING, "test 1");
    findings_add(&findings, FINDING_ERROR, "test 2");
    findings_add(&findings, FINDING_ERROR, "test 1");
    expect_list(&findings, FINDING_ERROR, "test 1;test 2;");
    expect_list(&findings, FINDING_WARNING, "test 1;");
    expect_list(&findings, FINDING_SKIPPED, "");
    findings_clear(&findings);
}

Test(findings, earlier_ones_are_put_first_without_repeats)
{
    Findings findings;
    Findings earlier;
    findings_init(&findings);
    findings_init(&earlier);
    findings_add(&findings, FINDING_WARNING, "c");
    findings_add(&findings, FINDING_WARNING, "a");
    findings_add(&earlier, FINDING_WARNING, "a");
    findings_add(&earlier, FINDING_WARNING, "b");
    findings_put_first(&findings, &earlier);
    expect_list(&findings, FINDING_WARNING, "a;b;c;");
    findings_clear(&findings);
}

Test(findings, the_files_of_an_archive_are_named_by_the_archive)
{
    g_autoptr(Problem) problem = problem_new("sum", "/cache/files");
    problem->from_archive = true;
    g_free(problem->shown_folder);
    problem->shown_folder = g_strdup("sum.zip");
    Findings findings;
    findings_init(&findings);
    findings.problem = problem;
    findings_add(&findings, FINDING_ERROR, "/cache/files/data/1.in: is not valid");
    expect_list(&findings, FINDING_ERROR, "sum.zip/data/1.in: is not valid;");
    findings_clear(&findings);
}
