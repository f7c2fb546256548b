#include "grading/gradescope/withheld_tests.h"

#include "grading/pages/student_view.h"
#include "report/reveal.h"

/* NULL if it is visible at once. What judge.yaml shows is, whatever its source says. */
static const char *find_visibility(const Test *test)
{
    return test->full_feedback ? NULL : test->unit.withheld;
}

const char *withheld_tests_latest_visibility(const Problem *problem)
{
    static const char *const LATEST_FIRST[] = {"hidden", "after_published", "after_due_date"};
    for (size_t place = 0; place < G_N_ELEMENTS(LATEST_FIRST); place++) {
        for (size_t index = 0; index < problem->tests->len; index++) {
            if (g_strcmp0(find_visibility(problem_test(problem, index)), LATEST_FIRST[place]) ==
                0) {
                return LATEST_FIRST[place];
            }
        }
    }
    return "visible";
}

bool withheld_tests_have_run(const Verdict *verdict)
{
    for (size_t index = 0; index < verdict->tests->len; index++) {
        if (find_visibility(g_array_index(verdict->tests, TestVerdict, index).test)) {
            return true;
        }
    }
    return false;
}

static bool is_hidden(const Test *test)
{
    return g_strcmp0(find_visibility(test), "hidden") == 0;
}

/* Secret tests share a program, so a student's code could quote one in the message of another. */
static bool has_lasting_secret(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->unit.id && !test->unit.is_shown && (is_hidden(test) || !find_visibility(test))) {
            return true;
        }
    }
    return false;
}

/* `outcome` is NULL if the test was not run. */
static void annotate(json_t *row, const Problem *problem, const Test *test, const Outcome *outcome)
{
    if (!find_visibility(test)) {
        return;
    }
    json_object_set_new(row, "visibility", json_string(find_visibility(test)));
    if (outcome && outcome->code != VERDICT_AC &&
        (is_hidden(test) || !has_lasting_secret(problem))) {
        json_object_set_new(row, "fields", student_view_unit_message(outcome));
    }
}

void withheld_tests_annotate(json_t *view, const Verdict *verdict)
{
    const Problem *problem = verdict->problem;
    const json_t *rows = json_object_get(view, "tests");
    size_t row = 0;
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        if (reveal_shows_name(problem, listed->test)) {
            annotate(json_array_get(rows, row++), problem, listed->test, listed->outcome);
        }
    }
    for (size_t index = 0; index < verdict->not_run->len; index++) {
        const Test *test = verdict->not_run->pdata[index];
        if (reveal_shows_name(problem, test)) {
            annotate(json_array_get(rows, row++), problem, test, NULL);
        }
    }
}
