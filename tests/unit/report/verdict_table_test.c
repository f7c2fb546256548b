#include "report/verdict_table.h"

#include "tests/support/made_verdict.h"
#include "tests/support/printed_text.h"

TestSuite(verdict_table, .init = printed_text_begin, .timeout = 30);

/* Under limits of 1 s and 100 MiB, the Nth test takes N times 4 ms and N MiB. */
static Verdict *measured_verdict(const Problem *problem, const char *letters)
{
    Verdict *verdict = made_verdict(problem, letters);
    verdict->limits = (Limits){.cpu_us = 1000 * 1000, .memory_kib = 100 * 1024};
    for (size_t index = 0; letters[index]; index++) {
        made_outcome(verdict, index)->cpu_ms = 4.0 * (index + 1);
        made_outcome(verdict, index)->memory_kib = 1024 * (index + 1);
    }
    return verdict;
}

Test(verdict_table, a_few_tests_have_a_row_each_in_columns_that_wide_letters_do_not_shift)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    made_group(problem, "日本", 1);
    made_group(problem, "a", 3);
    g_autoptr(Verdict) verdict = measured_verdict(problem, "..T");
    verdict->message = g_strdup("too slow");
    g_ptr_array_add(verdict->not_run, problem_test(problem, 3));
    verdict_table_print_full(verdict, false);
    printed_text_expect(
        "test    verdict       score          time           memory\n"
        "日本/1  AC                    4.0 ms   0%     1.0 MiB   1%\n"
        "a/1     AC                    8.0 ms   1%     2.0 MiB   2%\n"
        "a/2     TLE                    12 ms   1%     3.0 MiB   3%\n"
        "a/3     not run\n"
        "\n"
        "TLE  a.c\n"
        "  too slow\n"
        "  After timing out, it was not run on the rest; `judge run --all` does so.\n");
}

Test(verdict_table, a_group_has_its_first_failure_and_its_largest_time_and_memory)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    Group *small = made_group(problem, "small", 4);
    made_group(problem, "large", 1);
    small->scoring.max_score = 30;
    g_autoptr(Verdict) verdict = measured_verdict(problem, ".WR.");
    g_array_append_vals(verdict->groups, &(GroupVerdict){small, VERDICT_WA, 10.0 / 3}, 1);
    verdict_table_print_full(verdict, false);
    printed_text_expect("group  verdict     passed     score          time           memory\n"
                        "small  WA             2/4   3.33/30    16 ms   2%     4.0 MiB   4%\n"
                        "large  not run\n"
                        "\n"
                        "WA  a.c\n");
}

Test(verdict_table, neither_a_name_nor_a_compilers_log_can_control_the_terminal)
{
    g_autoptr(Problem) problem = problem_new("p", ".");
    g_autoptr(Verdict) verdict = measured_verdict(problem, "");
    verdict->code = VERDICT_CE;
    g_free(verdict->submission);
    verdict->submission = g_strdup("a\nAC");
    verdict->message = g_strdup("compile error");
    verdict->compilation.log = g_strdup("\x1b[2J\n");
    verdict_table_print_row(verdict, 6);
    printed_text_expect("a\\nAC   CE\n"
                        "  compile error\n"
                        "    \\x1b[2J\n");
}

Test(verdict_table, the_totals_leave_out_verdicts_that_nobody_got)
{
    unsigned counts[VERDICT_JE + 1] = {[VERDICT_AC] = 3, [VERDICT_JE] = 1};
    verdict_table_print_totals(counts, 2);
    printed_text_expect("\n3 AC, 1 JE, 2 not judged\n");
}
