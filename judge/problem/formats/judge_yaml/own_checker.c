#include "problem/formats/judge_yaml/own_checker.h"

#include "base/file.h"
#include "base/yaml/setting.h"
#include "problem/formats/lone_source.h"

bool own_checker_load(Loading *loading, const Node *settings, GError **error)
{
    Problem *problem = loading->problem;
    const char *relative = NULL;
    if (!setting_text(settings, "checker", &relative, error)) {
        return false;
    }
    if (!relative) {
        return true;
    }
    const Node *node = node_get(settings, "checker");
    if (problem_has_validator(problem) || problem->format->is_foreign) {
        return node_error(node, error, "the problem's own files say how output is checked");
    }
    if (node_get(settings, "compare")) {
        return node_error(node, error, "compare has no effect on a checker; remove one of the two");
    }
    g_autofree char *path = loading_path(loading, relative);
    if (!file_is_regular(path)) {
        return node_error(node, error, "the checker %s does not exist", path);
    }
    return lone_source_add_checker(problem, path, PROTOCOL_TESTLIB, error);
}

/* Where a test has no stated points, a part of them must not pass for the whole. */
void own_checker_apply(Problem *problem)
{
    if (!node_get(problem->settings, "checker")) {
        return;
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        Scoring *scoring = &test->group->scoring;
        if (!problem->is_scored || problem->course.shares_marks ||
            scoring->score_rule == SCORE_ALL_OR_NOTHING) {
            scoring->validator_score = VALIDATOR_SCORE_FORBIDDEN;
        } else if (isfinite(test_full_score(test))) {
            test->full_award = test_full_score(test) > 0 ? test_full_score(test) : 1;
        }
    }
}
