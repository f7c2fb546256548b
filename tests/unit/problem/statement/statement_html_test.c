#include "tests/support/saved_folder.h"

#include "problem/formats/load.h"
#include "problem/statement/statement_html.h"

TestSuite(statement_html, .timeout = 30);

static bool is_shown(const char *editorial)
{
    g_autofree char *files =
        g_strconcat("1.in|1.ans|solution/macros.tex=\xe5|solution/solution.tex=", editorial, NULL);
    auto_saved_folder folder = saved_folder(files);
    g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_JUDGE, NULL);
    g_autoptr(StatementHtml) document = statement_html_read_editorial(problem, NULL, NULL);
    return document != NULL;
}

Test(statement_html, only_what_is_shown_must_be_utf8)
{
    cr_expect(is_shown("Add them."));
    cr_expect_not(is_shown("\xe5"));
    cr_expect_not(is_shown("\\input{macros}"));
}
