#include "report/test_grid.h"

#include "tests/support/made_verdict.h"
#include "tests/support/printed_text.h"

TestSuite(test_grid, .timeout = 30);

/* The heading, and the row of a verdict with those `letters`. */
static void expect_grid(const Problem *problem, int indent, const char *letters,
                        const char *expected)
{
    g_autoptr(TestGrid) grid = test_grid_new(problem);
    g_autoptr(Verdict) verdict = made_verdict(problem, letters);
    printed_text_begin();
    test_grid_print_heading(grid, indent);
    test_grid_print_row(grid, verdict);
    printed_text_expect(expected);
}

Test(test_grid, groups_stand_apart_under_as_much_of_their_names_as_fits)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    made_group(problem, "sample", 2);
    made_group(problem, "secret/a\x1b", 4);
    made_group(problem, "secret/large", 6);
    expect_grid(problem, 0, "...W  TMR",
                "sa a?   large\n"
                ".. .W   TMR");
}

Test(test_grid, a_column_of_several_tests_shows_its_first_failure)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    made_group(problem, "a", 4);
    made_group(problem, "b", 141);
    expect_grid(problem, 20, "....W...TR...",
                "  3 tests a column  a  b\n"
                ".. WT.");
}

Test(test_grid, seventy_two_tests_have_a_column_each)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    made_group(problem, "a", 72);
    g_autofree char *letters = g_strnfill(72, 'W');
    g_autofree char *expected = g_strconcat("a\n", letters, NULL);
    expect_grid(problem, 0, letters, expected);
}
