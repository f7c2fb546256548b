#include "problem/formats/subtasks.h"

void subtasks_begin(Problem *problem)
{
    Scoring *scoring = &problem->root->scoring;
    problem->is_scored = true;
    scoring->stops_at_failure = false;
    scoring->score_rule = SCORE_SUM;
    scoring->max_score = 0;
    scoring->validator_score = VALIDATOR_SCORE_FORBIDDEN;
}

Group *subtasks_add(Problem *problem, const char *name, ScoreRule rule)
{
    g_autofree char *whole = g_build_filename("secret", name, NULL);
    Group *subtask = problem_add_group(problem, problem->root, whole);
    subtask->is_subtask = true;
    subtask->scoring.score_rule = rule;
    subtask->scoring.stops_at_failure = rule == SCORE_MIN;
    subtask->scoring.validator_score = VALIDATOR_SCORE_OPTIONAL;
    return subtask;
}

void subtasks_add_test(Problem *problem, Group *subtask, Test *test, double points)
{
    Scoring *scoring = &subtask->scoring;
    double before = scoring->max_score;
    if (scoring->score_rule == SCORE_SUM) {
        scoring->max_score += points;
    } else {
        scoring->max_score = subtask->members->len == 0 ? points : fmin(before, points);
    }
    /* Thirds of 100 must add up to 100. */
    double total = problem->root->scoring.max_score + scoring->max_score - before;
    problem->root->scoring.max_score = fabs(total - round(total)) < 1e-9 ? round(total) : total;
    test->points = points;
    problem_add_test(problem, subtask, test);
}

Test *subtasks_new_test(const Group *subtask, const char *name)
{
    g_autofree char *whole = g_build_filename(subtask->name, name, NULL);
    Test *test = test_new(whole);
    compare_options_parse(&test->compare, NULL, NULL);
    return test;
}

Test *subtasks_repeat_test(const Group *subtask, const char *name, const Test *earlier)
{
    Test *test = subtasks_new_test(subtask, name);
    test->input_path = g_strdup(earlier->input_path);
    test->answer_path = g_strdup(earlier->answer_path);
    test->files_of = earlier->recipe ? earlier : earlier->files_of;
    test->validator_flags = g_strdupv(earlier->validator_flags);
    test->input_validator_flags = earlier->input_validator_flags;
    return test;
}
