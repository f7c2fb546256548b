#include "problem/formats/kattis/scoring.h"

#include "base/yaml/setting.h"

static const Range ANY_SCORE = {-1e15, 1e15, "a number"};

/* The oldest packages give some settings for every group at once, in problem.yaml. */
static const Node *legacy_giving(const Loading *loading, const Scope *scope, const char *key)
{
    const Node *grading = node_get(loading->problem->metadata, "grading");
    return node_get(grading, key) ? grading : scope_giving(scope, key);
}

static size_t count_own_tests(const Group *group)
{
    size_t tests = 0;
    for (size_t index = 0; index < group->members->len; index++) {
        tests += g_array_index(group->members, GroupMember, index).test != NULL;
    }
    return tests;
}

double scoring_best(const Group *group)
{
    ScoreTally tally = {0};
    for (size_t index = 0; index < group->members->len; index++) {
        GroupMember member = g_array_index(group->members, GroupMember, index);
        if (member.test) {
            score_tally_add(&tally, test_full_score(member.test));
        } else if (!member.group->scoring.score_ignored) {
            score_tally_add(&tally, member.group->scoring.max_score);
        }
    }
    return score_tally_result(&tally, group->scoring.score_rule);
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

static bool read_grader_flags(Loading *loading, Group *group, const Scope *scope, GError **error)
{
    const Node *settings = scope_giving(scope, "grader_flags");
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
    g_auto(GStrv) ends = setting_words_of(node);
    const Range any = {-INFINITY, INFINITY, ""};
    return !node ||
           (g_strv_length(ends) == 2 && setting_parse_number(ends[0], any, least) &&
            setting_parse_number(ends[1], any, most)) ||
           node_mismatch(node, "range", "two numbers", error);
}

static bool read_grader(Loading *loading, Group *group, const Scope *scope, GError **error)
{
    static const char *const GRADERS[] = {"default", "custom", NULL};
    const Node *settings = scope_giving(scope, "grading");
    int custom = false;
    if (!setting_choice(settings, "grading", GRADERS, &custom, error)) {
        return false;
    }
    if (!custom) {
        return read_grader_flags(loading, group, scope, error);
    }
    group->scoring.grader_flags =
        setting_words_of(node_get(scope_giving(scope, "grader_flags"), "grader_flags"));
    return loading->problem->grader || node_error(node_get(settings, "grading"), error,
                                                  "grading is custom, but graders/ has no grader");
}

/* What a program of the package's may award is known only from the group's range. */
static bool read_legacy_scores(Loading *loading, Group *group, const Scope *scope, GError **error)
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
    bool awarded = loading->declares_score || scoring->grader_flags ||
                   (problem_has_validator(problem) && isfinite(most));
    scoring->max_score = awarded ? most : fmin(most, scoring_best(group));
    if (!group->parent && loading->minimises) {
        problem->best_score = least;
    }
    return true;
}

/* problem.yaml has words of its own for this, and its "worst_error" leaves it to the groups. */
static bool read_on_reject(const Loading *loading, Scoring *scoring, const Scope *scope,
                           GError **error)
{
    static const char *const IN_GROUP[] = {"break", "continue", NULL};
    static const char *const IN_PROBLEM[] = {"first_error", "grade", "worst_error", NULL};
    enum { BREAK, CONTINUE, UNSTATED };
    int own = BREAK;
    int common = UNSTATED;
    bool read =
        setting_choice(scope_giving(scope, "on_reject"), "on_reject", IN_GROUP, &own, error) &&
        setting_choice(node_get(loading->problem->metadata, "grading"), "on_reject", IN_PROBLEM,
                       &common, error);
    scoring->stops_at_failure = (common == UNSTATED ? own : common) == BREAK;
    return read;
}

static bool read_legacy(Loading *loading, Group *group, const Scope *scope, GError **error)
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
    return read_legacy_scores(loading, group, scope, error);
}

/* DOMjudge inherits nothing, scores only folders with settings, and gives points by the group. */
static bool read_domjudge(Loading *loading, Group *group, const Node *settings, GError **error)
{
    Scoring *scoring = &group->scoring;
    if (!read_legacy(loading, group, &(Scope){settings, NULL}, error)) {
        return false;
    }
    scoring->verdict_rule = VERDICT_RULE_FIRST_FAILURE;
    scoring->score_ignored = scoring->score_ignored || !settings;
    if (node_get(settings, "accept_score") && count_own_tests(group) > 0) {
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

static void share_out(Problem *problem, Group *group)
{
    Scoring *scoring = &group->scoring;
    size_t tests = count_own_tests(group);
    scoring->stops_at_failure = scoring->score_rule != SCORE_SUM;
    scoring->accept_score =
        scoring->max_score / (scoring->score_rule == SCORE_SUM ? MAX(tests, 1) : 1);
    if (scoring->score_rule == SCORE_ALL_OR_NOTHING) {
        scoring->validator_score = VALIDATOR_SCORE_FORBIDDEN;
        return;
    }
    scoring->validator_score =
        isinf(scoring->max_score) ? VALIDATOR_SCORE_REQUIRED : VALIDATOR_SCORE_BOUNDED;
    double best = scoring_best(group);
    if (tests == 0 && isfinite(best) && isfinite(scoring->max_score) &&
        best != scoring->max_score) {
        problem_warn(problem, "%s: the groups of %s give %g points, not its max_score of %g",
                     problem->folder, group->name, best, scoring->max_score);
        scoring->max_score = best;
    }
}

/* `secret`, or a group in it. The drafts of 2025-09 had the same under `scoring`. */
static bool read_current(Loading *loading, Group *group, const Node *settings, GError **error)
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
        !setting_choice(settings, "score_aggregation", AGGREGATIONS, &rule, error) ||
        !read_max_score(draft, "score", &scoring->max_score, error) ||
        !read_max_score(settings, "max_score", &scoring->max_score, error) ||
        !read_required(loading, group, draft, error) ||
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

static void warn_of_unused_points(Problem *problem, const Node *settings)
{
    const Node *points = node_get(settings, "max_score") ?: node_get(settings, "accept_score");
    if (points && !problem->is_scored) {
        problem_warn(
            problem,
            "%s:%d: these points are not used, because problem.yaml does not say \"type: scoring\"",
            points->file, points->line);
    }
}

bool scoring_read(Loading *loading, Group *group, const Scope *scope, GError **error)
{
    Scoring *scoring = &group->scoring;
    bool in_secret = g_str_has_prefix(group->name, "secret");
    group->is_subtask = loading->problem->is_scored && in_secret &&
                        (strchr(group->name, '/') || count_own_tests(group) == group->members->len);
    warn_of_unused_points(loading->problem, scope->settings);
    if (loading->group_rules == GROUP_RULES_LEGACY) {
        if (loading->problem->is_scored && follows_domjudge(loading)) {
            return read_domjudge(loading, group, scope->settings, error);
        }
        return read_legacy(loading, group, scope, error);
    }
    if (!loading->problem->is_scored) {
        return true;
    }
    if (in_secret) {
        return read_current(loading, group, scope->settings, error);
    }
    if (group->parent) {
        scoring->score_ignored = true;
    } else {
        scoring->stops_at_failure = false;
        scoring->score_rule = SCORE_SUM;
        scoring->max_score = scoring_best(group);
    }
    return true;
}

/* Backwards, so that each group's members have their totals before it does. */
static void sum_marks(const Loading *loading, double usual_points, ValidatorScore validator_score)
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
        group->scoring.max_score = scoring_best(group);
        group->is_subtask = false;
    }
}

bool scoring_read_marks(const Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    Coursework *course = &problem->course;
    if (loading->scored_as == SCORED_AS_PASS_FAIL) {
        return !(course->has_marks || problem->is_scored) ||
               node_error(
                   node_get(problem->settings, "scoring"), error,
                   "scoring is pass-fail, but the tests have points; remove one or the other");
    }
    if (course->has_marks) {
        sum_marks(loading, loading->usual_points, VALIDATOR_SCORE_OPTIONAL);
    } else if (course->is_plain && loading->wants_marks) {
        course->has_marks = true;
        course->shares_marks = true;
        sum_marks(loading, PASS_FAIL_SCORE / problem->tests->len, VALIDATOR_SCORE_IGNORED);
        problem->root->scoring.max_score = PASS_FAIL_SCORE; /* whatever thirds add up to */
    }
    return true;
}
