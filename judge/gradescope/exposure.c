#include "gradescope/exposure.h"

#include "report/reveal.h"

bool exposure_is_unavoidable(const Problem *problem)
{
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    return tools->len > 0;
}

bool exposure_has_secrets(const Problem *problem)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (!reveal_shows_data(problem, problem_test(problem, index))) {
            return true;
        }
    }
    return false;
}

static void exchange(char **first, char **second)
{
    char *kept = *first;
    *first = *second;
    *second = kept;
}

void exposure_use_rehearsal(Verdict *verdict, Verdict *rehearsal)
{
    exchange(&verdict->compilation.log, &rehearsal->compilation.log);
    if (verdict->code == VERDICT_CE) {
        exchange(&verdict->message, &rehearsal->message);
    }
    /* One that did not compile has no outcomes; those that this adds are empty. */
    g_array_set_size(rehearsal->outcomes, verdict->outcomes->len);
    for (size_t index = 0; index < verdict->outcomes->len; index++) {
        exchange(&g_array_index(verdict->outcomes, Outcome, index).judge_message,
                 &g_array_index(rehearsal->outcomes, Outcome, index).judge_message);
    }
}
