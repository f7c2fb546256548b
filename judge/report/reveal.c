#include "report/reveal.h"

bool reveal_shows_name(const Problem *problem, const Test *test)
{
    return problem->reveal != REVEAL_SAMPLES || test_shows_data(problem, test);
}

const char *reveal_title(const Test *test)
{
    return test->description ?: test->name;
}

/* A validator's message to the team may quote the output, and so whatever the program echoed. */
static char *describe_outcome(const Problem *problem, const TestVerdict *listed, const char *name)
{
    Outcome outcome = *listed->outcome;
    bool is_validators = outcome.code <= VERDICT_WA && problem_has_validator(problem);
    if (is_validators && !test_shows_data(problem, listed->test)) {
        outcome.detail = NULL;
    }
    return outcome_message(&outcome, name);
}

char *reveal_outcome(const Problem *problem, const TestVerdict *listed)
{
    return describe_outcome(problem, listed, NULL);
}

char *reveal_evidence(const Problem *problem, const TestVerdict *listed)
{
    const Outcome *outcome = listed->outcome;
    const char *text = outcome->judge_message;
    if (!text || !*text || outcome->code == VERDICT_AC || outcome->code == VERDICT_JE ||
        !test_shows_data(problem, listed->test)) {
        return NULL;
    }
    /* The advice on which setting would accept the output is for the problem's owner alone. */
    const char *advice = outcome->code == VERDICT_WA ? g_strrstr(text, ": compare: {") : NULL;
    return g_strndup(text, advice ? (size_t)(advice - text) : strlen(text));
}

char *reveal_message(const Verdict *verdict)
{
    if (verdict->code == VERDICT_AC) {
        return g_strdup("");
    }
    const Problem *problem = verdict->problem;
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        if (listed->outcome->code == verdict->code) {
            if (reveal_shows_name(problem, listed->test)) {
                return describe_outcome(problem, listed, reveal_title(listed->test));
            }
            return g_strconcat(verdict_code_words(verdict->code), " on a secret test", NULL);
        }
    }
    return g_strdup(verdict->message);
}
