#include "problem/formats/kattis/scoring_legacy.h"

#include "base/yaml/setting.h"
#include "problem/formats/group_totals.h"

static const Range ANY_SCORE = {-1e15, 1e15, "a number"};

/* The oldest packages give some settings for every group at once, in problem.yaml. */
static const Node *legacy_giving(const Loading *loading, const SettingsScope *scope,
                                 const char *key)
{
    const Node *grading = node_get(loading->problem->metadata, "grading");
    if (node_get(grading, key)) {
        return grading;
    }
    return settings_scope_find(scope, key);
}

static bool apply_grader_flag(Group *group, const char *flag)
{
    static const char *const SCORE_FLAGS[] = {"", "sum", "min", "max", "avg"};
    Scoring *scoring = &group->scoring;
    for (ScoreRule rule = SCORE_SUM; rule <= SCORE_AVERAGE; rule++) {
        if (strcmp(flag, SCORE_FLAGS[rule]) == 0) {
            scoring->score_rule = rule;
            return true;
        }
    }
    if (strcmp(flag, "worst_error") == 0 || strcmp(flag, "no_errors") == 0) {
        scoring->verdict_rule = VERDICT_RULE_WORST_FAILURE;
    } else if (strcmp(flag, "first_error") == 0) {
        scoring->verdict_rule = VERDICT_RULE_FIRST_FAILURE;
    } else if (strcmp(flag, "always_accept") == 0) {
        scoring->verdict_rule = VERDICT_RULE_ALWAYS_ACCEPT;
    } else if (strcmp(flag, "accept_if_any_accepted") == 0) {
        scoring->accepts_if_any = true;
    } else {
        return strcmp(flag, "ignore_sample") == 0;
    }
    return true;
}

static bool read_grader_flags(Loading *loading, Group *group, const SettingsScope *scope,
                              GError **error)
{
    const Node *settings = settings_scope_find(scope, "grader_flags");
    g_auto(GStrv) flags = NULL;
    if (!setting_words(settings, "grader_flags", &flags, error)) {
        return false;
    }
    Group *sample = problem_find_group(loading->problem, "sample");
    for (char **flag = flags; flag && *flag; flag++) {
        if (!apply_grader_flag(group, *flag)) {
            problem_warn(loading->problem, "%s:%d: unknown grader flag \"%s\"", settings->file,
                         node_get(settings, "grader_flags")->line, *flag);
        }
        if (strcmp(*flag, "ignore_sample") == 0 && !group->parent && sample) {
            sample->scoring.score_ignored = sample->scoring.verdict_ignored = true;
        }
    }
    return true;
}

static bool read_range(const Node *settings, double *least, double *most, GError **error)
{
    const Node *node = node_get(settings, "range");
    if (!node) {
        return true;
    }
    g_auto(GStrv) ends = setting_words_of(node);
    const Range any = {-INFINITY, INFINITY, ""};
    if (g_strv_length(ends) != 2 || !setting_parse_number(ends[0], any, least) ||
        !setting_parse_number(ends[1], any, most)) {
        return node_mismatch(node, "range", "two numbers", error);
    }
    return true;
}

static bool read_grader(Loading *loading, Group *group, const SettingsScope *scope, GError **error)
{
    static const char *const GRADERS[] = {"default", "custom", NULL};
    const Node *settings = settings_scope_find(scope, "grading");
    int custom = false;
    if (!setting_choice(settings, "grading", GRADERS, &custom, error)) {
        return false;
    }
    if (!custom) {
        return read_grader_flags(loading, group, scope, error);
    }
    if (!loading->problem->grader) {
        return node_error(node_get(settings, "grading"), error,
                          "grading is custom, but graders/ has no grader");
    }
    group->scoring.grader_flags = setting_words_of(settings_scope_get(scope, "grader_flags"));
    return true;
}

/* What a program of the package's may award is known only from the group's range. */
static bool read_scores(Loading *loading, Group *group, const SettingsScope *scope, GError **error)
{
    Problem *problem = loading->problem;
    Scoring *scoring = &group->scoring;
    double least = -INFINITY;
    double most = INFINITY;
    scoring->accept_score = 1;
    if (!setting_number(legacy_giving(loading, scope, "accept_score"), "accept_score", ANY_SCORE,
                        &scoring->accept_score, error) ||
        !setting_number(legacy_giving(loading, scope, "reject_score"), "reject_score", ANY_SCORE,
                        &scoring->reject_score, error) ||
        !read_range(legacy_giving(loading, scope, "range"), &least, &most, error)) {
        return false;
    }
    scoring->validator_score =
        loading->declares_score ? VALIDATOR_SCORE_REQUIRED : VALIDATOR_SCORE_OPTIONAL;
    bool is_awarded_by_program = loading->declares_score || scoring->grader_flags ||
                                 (problem_has_validator(problem) && isfinite(most));
    scoring->max_score = is_awarded_by_program ? most : fmin(most, group_totals_best_score(group));
    if (!group->parent && loading->problem->minimises) {
        problem->best_score = least;
    }
    return true;
}

/* problem.yaml has words of its own for this, and its "worst_error" leaves it to the groups. */
static bool read_on_reject(const Loading *loading, Scoring *scoring, const SettingsScope *scope,
                           GError **error)
{
    static const char *const IN_GROUP[] = {"break", "continue", NULL};
    static const char *const IN_PROBLEM[] = {"first_error", "grade", "worst_error", NULL};
    enum { BREAK, CONTINUE, UNSTATED };
    int own = BREAK;
    int common = UNSTATED;
    if (!setting_choice(settings_scope_find(scope, "on_reject"), "on_reject", IN_GROUP, &own,
                        error) ||
        !setting_choice(node_get(loading->problem->metadata, "grading"), "on_reject", IN_PROBLEM,
                        &common, error)) {
        return false;
    }
    int choice = common == UNSTATED ? own : common;
    scoring->stops_at_failure = choice == BREAK;
    return true;
}

static bool read_kattis(Loading *loading, Group *group, const SettingsScope *scope, GError **error)
{
    Scoring *scoring = &group->scoring;
    scoring->verdict_rule = VERDICT_RULE_WORST_FAILURE;
    scoring->score_rule = SCORE_SUM;
    if (!read_on_reject(loading, scoring, scope, error) ||
        !read_grader(loading, group, scope, error)) {
        return false;
    }
    if (!loading->problem->is_scored) {
        scoring->score_rule = SCORE_ALL_OR_NOTHING;
        return true;
    }
    return read_scores(loading, group, scope, error);
}

/* DOMjudge inherits nothing, scores only folders with settings, and gives points by the group. */
static bool read_domjudge(Loading *loading, Group *group, const Node *settings, GError **error)
{
    Scoring *scoring = &group->scoring;
    if (!read_kattis(loading, group, &(SettingsScope){settings, NULL}, error)) {
        return false;
    }
    scoring->verdict_rule = VERDICT_RULE_FIRST_FAILURE;
    if (!settings) {
        scoring->score_ignored = true;
    }
    if (node_get(settings, "accept_score") && group_totals_own_tests(group) > 0) {
        scoring->score_rule = SCORE_MIN;
        scoring->max_score = scoring->accept_score;
    }
    return true;
}

static bool follows_domjudge(Loading *loading)
{
    if (loading->scored_as == SCORED_AS_UNSTATED && loading->has_score_tags) {
        problem_warn(loading->problem,
                     "%s: has DOMjudge's @EXPECTED_SCORE@ tags, so it is scored as DOMjudge does; "
                     "\"scoring: domjudge\" or \"scoring: kattis\" in judge.yaml settles it",
                     loading->problem->folder);
        return true;
    }
    return loading->scored_as == SCORED_AS_DOMJUDGE;
}

bool scoring_legacy_read(Loading *loading, Group *group, const SettingsScope *scope, GError **error)
{
    if (loading->problem->is_scored && follows_domjudge(loading)) {
        return read_domjudge(loading, group, scope->settings, error);
    }
    return read_kattis(loading, group, scope, error);
}
