/* The part "questions.xml" is Moodle's export, and "choice" names a question. */
#include "problem/formats/load.h"
#include "tests/fuzz/fuzz.h"

/* The folder that a question is written to must load as the same tests. */
static void check_copy(const Problem *problem)
{
    g_autoptr(Problem) copy = problem_load(problem->folder, LOAD_TO_JUDGE, NULL);
    g_assert(copy && copy->tests->len == problem->tests->len);
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        g_assert(isfinite(test->points));
        g_assert(g_strcmp0(test->snippet.code, problem_test(copy, index)->snippet.code) == 0);
    }
}

void fuzz_coderunner(const Parts *parts)
{
    GBytes *content = parts_find(parts, "questions.xml");
    if (!content) {
        return;
    }
    g_autofree char *folder = fuzz_fresh_folder("coderunner");
    g_autofree char *path = fuzz_write(folder, "questions.xml", content);
    g_autofree char *choice = part_text(parts_find(parts, "choice"));
    g_autofree char *argument = g_strconcat(path, *choice ? ":" : "", choice, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = problem_load(argument, LOAD_TO_JUDGE, &error);
    fuzz_check_users_outcome(problem, error);
    if (problem) {
        check_copy(problem);
    }
}
