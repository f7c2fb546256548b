#include "tests/support/saved_folder.h"

#include "problem/formats/load.h"

TestSuite(polygon, .timeout = 30);

#define WITHOUT_CHECKER                                                             \
    "problem.xml=<problem><judging><testset name='tests'>"                          \
    "<time-limit>1000</time-limit><memory-limit>268435456</memory-limit>"           \
    "<test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern>" \
    "<answer-path-pattern>tests/%02d.a</answer-path-pattern>"                       \
    "</testset></judging></problem>|tests/01|tests/01.a"

Test(polygon, all_of_the_comparison_in_judge_yaml_applies)
{
    auto_saved_folder folder = saved_folder(
        WITHOUT_CHECKER
        "|judge.yaml=compare: {ignore: 'Sum:', numbers_only: true, prompt_sensitive: false}");
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_JUDGE, &error);
    cr_assert(problem, "%s", error->message);
    const CompareOptions *compare = &problem_test(problem, 0)->compare;
    cr_expect_not_null(compare->ignore);
    cr_expect(compare->numbers_only);
    cr_expect(compare->ignores_prompts);
}
