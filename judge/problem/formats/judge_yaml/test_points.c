#include "problem/formats/judge_yaml/test_points.h"

#include "problem/formats/group_totals.h"
#include "problem/formats/judge_yaml/listed_groups.h"

/* Backwards, so that each group's members have their totals before it does. */
static void sum_points(const Loading *loading, double usual_points, ValidatorScore validator_score)
{
    Problem *problem = loading->problem;
    problem->is_scored = true;
    problem->best_score = NAN;
    for (size_t index = problem->groups->len; index-- > 0;) {
        Group *group = problem->groups->pdata[index];
        g_strfreev(group->scoring.grader_flags);
        group->scoring = (Scoring){
            .score_rule = SCORE_SUM,
            .accept_score = usual_points,
            .validator_score = validator_score,
            .required = group->scoring.required,
        };
        group->scoring.max_score = group_totals_best_score(group);
        group->is_subtask = false;
    }
}

bool test_points_apply(const Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    Coursework *course = &problem->course;
    if (loading->scored_as == SCORED_AS_PASS_FAIL) {
        if (course->has_marks || problem->is_scored) {
            return node_error(
                node_get(problem->settings, "scoring"), error,
                "scoring is pass-fail, but the tests have points; remove one or the other");
        }
        return true;
    }
    if (course->has_marks) {
        sum_points(loading, loading->usual_points, VALIDATOR_SCORE_OPTIONAL);
    } else if (course->is_plain && loading->wants_marks) {
        course->has_marks = true;
        course->shares_marks = true;
        sum_points(loading, PASS_FAIL_SCORE / problem->tests->len, VALIDATOR_SCORE_IGNORED);
        problem->root->scoring.max_score = PASS_FAIL_SCORE; /* the shares may not add up exactly */
    }
    return listed_groups_apply(loading, error);
}
