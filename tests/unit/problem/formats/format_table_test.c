#include "tests/support/saved_folder.h"

#include "problem/formats/format_table.h"
#include "problem/formats/load.h"

TestSuite(format_table, .timeout = 30);

#define V2025 "problem.yaml=problem_format_version: 2025-09"
#define ONE_TEST "|data/secret/1.in|data/secret/1.ans"

Test(format_table, a_folder_is_recognised_by_its_markers)
{
    static const char *const CASES[][2] = {
        {V2025, "Kattis 2025-09"},
        {"problem.yaml=problem_format_version: 2023-07-draft", "Kattis 2025-09"},
        {V2025 "|problem.xml", "Kattis 2025-09"},
        {"problem.yaml=name: Sum", "Kattis legacy"},
        {"problem.yaml=problem_format_version: legacy-icpc", "Kattis legacy"},
        {"problem.yaml=name: Sum|problem.xml", "Kattis legacy"},
        {"data/secret/1.in", "Kattis legacy"},
        {"data/sample/1.in|judge.yaml", "Kattis legacy"},
        {"problem.xml", "Polygon"},
        {"problem.xml|data/secret/1.in|judge.yaml", "Polygon"},
        {"problem.xml/notes.txt", "plain folder"},
        {"judge.yaml", "plain folder"},
        {"domjudge-problem.ini|1.in", "plain folder"},
        {"1.in|1.ans", "plain folder"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        auto_saved_folder folder = saved_folder(CASES[index][0]);
        const char *name = format_table_recognise(folder)->rules.name;
        cr_expect_str_eq(name, CASES[index][1], "%s is taken for: %s", CASES[index][0], name);
    }
}

Test(format_table, a_package_whose_format_is_in_doubt_is_refused)
{
    static const char *const CASES[][2] = {
        {"problem.yml=name: Sum" ONE_TEST, "problem.yml"},
        {"Problem.xml|1.in|1.ans", "Problem.xml"},
        {"problem.yaml=problem_format_version: 2031-01" ONE_TEST, "problem_format_version must be"},
        {"problem.yaml=name: [" ONE_TEST, "problem.yaml:"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        auto_saved_folder folder = saved_folder(CASES[index][0]);
        g_autoptr(GError) error = NULL;
        g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_JUDGE, &error);
        cr_assert_null(problem, "%s", CASES[index][0]);
        expect_input_error(error, CASES[index][1]);
    }
}

Test(format_table, each_format_gives_its_own_defaults)
{
    static const struct {
        const char *files;
        double accepted_margin;
        double memory_mib;
        const char *first_test;
    } CASES[] = {
        {V2025 "|data/secret/2.in|data/secret/2.ans|data/secret/10.in|data/secret/10.ans", 2, 2048,
         "secret/10"},
        {"problem.yaml=name: Sum" ONE_TEST, 5, 2048, "secret/1"},
        {"2.in|2.ans|10.in|10.ans", 1, 256, "2"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        auto_saved_folder folder = saved_folder(CASES[index].files);
        g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_JUDGE, NULL);
        cr_assert(problem, "%s", CASES[index].files);
        cr_expect_eq(problem->limits.accepted_margin, CASES[index].accepted_margin);
        cr_expect_eq(problem->limits.memory_mib, CASES[index].memory_mib);
        cr_expect_str_eq(problem_test(problem, 0)->name, CASES[index].first_test);
    }
}

static void append_name(const char *shown G_GNUC_UNUSED, const ProblemLocation *location,
                        const GError *error G_GNUC_UNUSED, void *names)
{
    g_string_append_printf(names, "%s ", location->name);
}

Test(format_table, a_search_finds_the_problems_of_every_format)
{
    auto_saved_folder folder =
        saved_folder("a/" V2025 "|a/inner/judge.yaml|b/problem.xml|deep/c/data/secret/1.in"
                     "|e/judge.yaml|f/.timelimit|g/problem.yml|notes/todo.txt");
    g_autoptr(GString) names = g_string_new(NULL);
    cr_assert(find_all_problems(folder, append_name, names, NULL));
    cr_expect_str_eq(names->str, "a b c e f g ");
}
