#include "report/test_grid.h"

#include "report/verdict_table.h"

enum { MAX_TEST_COLUMNS = 72 };

struct TestGrid {
    const Problem *problem;
    size_t tests_per_column;
    size_t *column_of; /* by the test's index; a gap is left between groups */
    size_t columns;
};

TestGrid *test_grid_new(const Problem *problem)
{
    size_t count = problem->tests->len;
    TestGrid *grid = g_new(TestGrid, 1);
    *grid = (TestGrid){
        .problem = problem,
        .tests_per_column = (count + MAX_TEST_COLUMNS - 1) / MAX_TEST_COLUMNS,
        .column_of = g_new0(size_t, count),
        .columns = 1,
    };
    size_t in_column = 1;
    for (size_t index = 1; index < count; index++) {
        bool new_group =
            problem_test(problem, index)->group != problem_test(problem, index - 1)->group;
        bool new_column = new_group || in_column == grid->tests_per_column;
        grid->columns += new_column + new_group;
        in_column = new_column ? 1 : in_column + 1;
        grid->column_of[index] = grid->columns - 1;
    }
    return grid;
}

void test_grid_free(TestGrid *grid)
{
    g_free(grid->column_of);
    g_free(grid);
}

void test_grid_print_heading(const TestGrid *grid, int indent)
{
    const Problem *problem = grid->problem;
    g_autofree char *line = g_strnfill(grid->columns, ' ');
    for (size_t index = 0, start = 0; index < problem->tests->len; index++) {
        const Group *group = problem_test(problem, index)->group;
        const char *slash = strrchr(group->name, '/');
        const char *name = slash ? slash + 1 : group->name;
        if (index == 0 || problem_test(problem, index - 1)->group != group) {
            start = grid->column_of[index];
        }
        size_t offset = grid->column_of[index] - start;
        if (offset < strlen(name)) {
            line[start + offset] = g_ascii_isgraph(name[offset]) ? name[offset] : '?';
        }
    }
    g_autofree char *scale = grid->tests_per_column > 1
                                 ? g_strdup_printf("%zu tests a column  ", grid->tests_per_column)
                                 : g_strdup("");
    terminal_print(stdout, STYLE_FAINT, "%*s%s\n", indent, scale, g_strchomp(line));
}

void test_grid_print_row(const TestGrid *grid, const Verdict *verdict)
{
    g_autofree const Outcome **shown = g_new0(const Outcome *, grid->columns);
    size_t end = 0;
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *test = &g_array_index(verdict->tests, TestVerdict, index);
        size_t column = grid->column_of[test->test->index];
        if (!shown[column] || shown[column]->code == VERDICT_AC) {
            shown[column] = test->outcome;
        }
        end = column + 1;
    }
    for (size_t column = 0; column < end; column++) {
        VerdictCode code = shown[column] ? shown[column]->code : VERDICT_NOT_RUN;
        if (code == VERDICT_NOT_RUN || code == VERDICT_AC) {
            putchar(code == VERDICT_AC ? '.' : ' ');
        } else {
            terminal_print(stdout, verdict_code_style(code), "%c", verdict_code_name(code)[0]);
        }
    }
}
