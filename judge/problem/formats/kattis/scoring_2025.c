#include "problem/formats/kattis/scoring_2025.h"

#include "base/yaml/setting.h"
#include "problem/formats/group_totals.h"

static bool read_required(Loading *loading, Group *group, const Node *settings, GError **error)
{
    g_auto(GStrv) names = NULL;
    if (!setting_words(settings, "require_pass", &names, error)) {
        return false;
    }
    for (char **name = names; name && *name; name++) {
        Group *required = problem_find_group(loading->problem, *name);
        if (!required && strcmp(*name, "sample") == 0) {
            continue;
        }
        if (!required || required->end > group->first) {
            return node_error(node_get(settings, "require_pass"), error,
                              "require_pass names \"%s\", which is not an earlier group", *name);
        }
        g_ptr_array_add(group->scoring.required, required);
    }
    return true;
}

static bool read_max_score(const Node *settings, const char *key, double *max_score, GError **error)
{
    const Node *node = node_get(settings, key);
    if (node && g_strcmp0(node->text, "unbounded") == 0) {
        *max_score = INFINITY;
        return true;
    }
    return setting_number(settings, key, (Range){0, 1e15, "a number of points"}, max_score, error);
}

/*
 * Gives the group's tests their shares of its max_score, and says what a validator's score
 * means.
 */
static void share_out(Problem *problem, Group *group)
{
    Scoring *scoring = &group->scoring;
    size_t tests = group_totals_own_tests(group);
    scoring->accept_score = scoring->max_score;
    if (scoring->score_rule == SCORE_SUM) {
        scoring->accept_score /= MAX(tests, 1);
    }
    scoring->stops_at_failure = scoring->score_rule != SCORE_SUM;
    if (scoring->score_rule == SCORE_ALL_OR_NOTHING) {
        scoring->validator_score = VALIDATOR_SCORE_FORBIDDEN;
        return;
    }
    if (isinf(scoring->max_score)) {
        scoring->validator_score = VALIDATOR_SCORE_REQUIRED;
        return;
    }
    scoring->validator_score = VALIDATOR_SCORE_BOUNDED;
    double best = group_totals_best_score(group);
    if (tests == 0 && isfinite(best) && best != scoring->max_score) {
        problem_warn(problem, "%s: the groups of %s give %g points, not its max_score of %g",
                     problem->folder, group->name, best, scoring->max_score);
        scoring->max_score = best;
    }
}

/* `secret`, or a group in it. The drafts of 2025-09 had the same under `scoring`. */
static bool read_secret_group(Loading *loading, Group *group, const Node *settings, GError **error)
{
    static const char *const AGGREGATIONS[] = {"pass-fail", "sum", "min", NULL};
    static const char *const DRAFT_KEYS[] = {"score", "aggregation", "require_pass", NULL};
    Scoring *scoring = &group->scoring;
    const Node *draft = node_get(settings, "scoring");
    bool is_secret = group->parent == loading->problem->root;
    int rule = is_secret ? SCORE_SUM : SCORE_ALL_OR_NOTHING;
    scoring->max_score = is_secret ? PASS_FAIL_SCORE : INFINITY;
    loading_warn_of_keys(loading, draft && draft->kind == NODE_MAP ? draft : NULL, DRAFT_KEYS);
    if (!setting_choice(draft, "aggregation", AGGREGATIONS, &rule, error) ||
        !read_max_score(draft, "score", &scoring->max_score, error) ||
        !read_required(loading, group, draft, error)) {
        return false;
    }
    if (!setting_choice(settings, "score_aggregation", AGGREGATIONS, &rule, error) ||
        !read_max_score(settings, "max_score", &scoring->max_score, error) ||
        !read_required(loading, group, settings, error)) {
        return false;
    }
    if (rule == SCORE_ALL_OR_NOTHING && isinf(scoring->max_score)) {
        return node_error(settings, error, "the group %s needs a max_score", group->name);
    }
    scoring->score_rule = (ScoreRule)rule;
    share_out(loading->problem, group);
    return true;
}

bool scoring_2025_read(Loading *loading, Group *group, const Node *settings, GError **error)
{
    if (!loading->problem->is_scored) {
        return true;
    }
    if (g_str_has_prefix(group->name, "secret")) {
        return read_secret_group(loading, group, settings, error);
    }
    Scoring *scoring = &group->scoring;
    if (group->parent) {
        scoring->score_ignored = true; /* the samples */
    } else {
        scoring->stops_at_failure = false;
        scoring->score_rule = SCORE_SUM;
        scoring->max_score = group_totals_best_score(group);
    }
    return true;
}
