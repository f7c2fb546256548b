#include "engine/verdict.h"

#include "language/compile/sanitizers.h"

Verdict *verdict_new(const Problem *problem, const char *submission)
{
    Verdict *verdict = g_new0(Verdict, 1);
    verdict->problem = problem;
    verdict->submission = g_strdup(submission);
    verdict->mode = MODE_PROGRAM;
    verdict->max_score = problem->root->scoring.max_score;
    verdict->groups = g_array_new(FALSE, TRUE, sizeof(GroupVerdict));
    verdict->tests = g_array_new(FALSE, TRUE, sizeof(TestVerdict));
    verdict->not_run = g_ptr_array_new();
    verdict->outcomes = g_array_new(FALSE, TRUE, sizeof(Outcome));
    g_array_set_clear_func(verdict->outcomes, (GDestroyNotify)outcome_clear);
    return verdict;
}

void verdict_free(Verdict *verdict)
{
    g_free(verdict->submission);
    g_free(verdict->refusal);
    g_free(verdict->language_reason);
    g_free(verdict->worker);
    g_free(verdict->message);
    g_free(verdict->judge_message);
    g_free(verdict->suggestion);
    compilation_clear(&verdict->compilation);
    g_array_unref(verdict->groups);
    g_array_unref(verdict->tests);
    g_ptr_array_unref(verdict->not_run);
    g_array_unref(verdict->outcomes);
    g_free(verdict);
}

bool verdict_is_undecided(const Verdict *verdict)
{
    return verdict->refusal || verdict->code == VERDICT_JE;
}

const char *verdict_words(const Verdict *verdict)
{
    return verdict->breaks_rule ? "breaks a rule" : verdict_code_words(verdict->code);
}

void verdict_set_error(Verdict *verdict, const GError *error)
{
    if (g_error_matches(error, JUDGE_ERROR, JUDGE_ERROR_INPUT)) {
        verdict->refusal = problem_show(verdict->problem, error->message);
    } else if (g_error_matches(error, JUDGE_ERROR, JUDGE_ERROR_SOURCE)) {
        verdict->code = VERDICT_CE;
        verdict->message = g_strconcat(verdict_words(verdict), ": ", error->message, NULL);
    } else {
        verdict->code = VERDICT_JE;
        verdict->score = NAN;
        verdict->message = g_strdup(verdict_code_words(VERDICT_JE));
        verdict->judge_message = problem_show(verdict->problem, error->message);
    }
}

double verdict_time_factor(const Verdict *verdict)
{
    return verdict->limits.leak_check ? sanitizers_time_factor() : 1;
}
