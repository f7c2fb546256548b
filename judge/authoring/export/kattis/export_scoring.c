#include "authoring/export/kattis/export_scoring.h"

#include "problem/formats/group_totals.h"

static size_t count_subgroups(const Group *group)
{
    return group->members->len - group_totals_own_tests(group);
}

static const char *find_legacy_obstacle(const KattisPackage *package, const Group *group)
{
    const Problem *problem = package->problem;
    const Scoring *scoring = &group->scoring;
    bool has_tests = group_totals_own_tests(group) > 0;
    if (scoring->required->len > 0) {
        return "has require_pass; include the required tests in it instead";
    }
    if (problem->is_scored && scoring->score_rule == SCORE_ALL_OR_NOTHING &&
        count_subgroups(group) > 0) {
        return "is pass-fail and has groups in it";
    }
    if (has_tests && scoring->validator_score == VALIDATOR_SCORE_BOUNDED &&
        (kattis_package_validator_mentions(package, "score.txt") ||
         kattis_package_validator_mentions(package, "score_multiplier.txt"))) {
        return "lets the validator give a share of a test's score";
    }
    if (has_tests && package->declares_score && !package->adapter_gives_scores &&
        scoring->validator_score != VALIDATOR_SCORE_REQUIRED && !scoring->score_ignored) {
        return "takes no score from the validator, while others need one";
    }
    return NULL;
}

/* Whether a validator decides the scores of the tests. */
static bool is_awarded(const KattisPackage *package, const Scoring *scoring)
{
    if (scoring->validator_score == VALIDATOR_SCORE_OPTIONAL) {
        return kattis_package_validator_mentions(package, "score.txt");
    }
    return scoring->validator_score == VALIDATOR_SCORE_REQUIRED ||
           scoring->validator_score == VALIDATOR_SCORE_BOUNDED;
}

/* The best score. Legacy's `range` may be wider than what the tests can give. */
static double worth_of(const KattisPackage *package, const Group *group)
{
    const Scoring *scoring = &group->scoring;
    if (scoring->score_rule == SCORE_ALL_OR_NOTHING || is_awarded(package, scoring)) {
        return scoring->max_score;
    }
    ScoreTally tally = {0};
    for (size_t index = 0; index < group->members->len; index++) {
        const Group *inner = g_array_index(group->members, GroupMember, index).group;
        score_tally_add(&tally, inner ? worth_of(package, inner) : scoring->accept_score);
    }
    return score_tally_result(&tally, scoring->score_rule);
}

static const char *find_points_obstacle(const KattisPackage *package, const Group *group)
{
    const Scoring *scoring = &group->scoring;
    size_t subgroups = count_subgroups(group);
    bool adds = scoring->score_rule == SCORE_SUM || scoring->score_rule == SCORE_AVERAGE;
    double worth = worth_of(package, group);
    if (subgroups > 0 && (group->parent->parent || subgroups < group->members->len)) {
        return "has groups in a group, or both tests and groups";
    }
    if (scoring->reject_score != 0 || worth < 0 || fabs(worth - round(worth)) > 1e-6) {
        return "gives points for a failure, or is not worth a whole number of points";
    }
    if (group->members->len <= 1) {
        return NULL;
    }
    /* An average of tests with fixed points can be written as a sum. */
    bool has_fixed_points = subgroups == 0 && !is_awarded(package, scoring);
    if (scoring->score_rule == SCORE_MAX ||
        (scoring->score_rule == SCORE_AVERAGE && !has_fixed_points)) {
        return "takes the greatest or the average of its scores";
    }
    if (adds && scoring->stops_at_failure) {
        return "adds up scores only until its first failure";
    }
    bool has_unbounded_tests = subgroups == 0 && is_awarded(package, scoring) &&
                               scoring->validator_score != VALIDATOR_SCORE_BOUNDED;
    if (adds && has_unbounded_tests && isfinite(worth)) {
        return "has a bound on its sum of the validator's scores, but none on each test";
    }
    return NULL;
}

static const char *find_2025_obstacle(const KattisPackage *package, const Group *group)
{
    const Scoring *scoring = &group->scoring;
    if (scoring->grader_flags) {
        return "has a custom grader";
    }
    if (!package->problem->is_scored) {
        bool forgives = scoring->accepts_if_any || scoring->verdict_ignored ||
                        scoring->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT;
        return forgives ? "forgives failures" : NULL;
    }
    if (g_str_has_prefix(group->name, "secret")) {
        return find_points_obstacle(package, group);
    }
    if (group->parent) {
        return NULL;
    }
    if (kattis_package_minimises(package)) {
        return "is about the least score";
    }
    const Group *sample = problem_find_group(package->problem, "sample");
    if (!sample || sample->scoring.score_ignored) {
        return NULL;
    }
    bool samples_count = worth_of(package, sample) != 0 || scoring->score_rule == SCORE_MIN ||
                         scoring->score_rule == SCORE_AVERAGE;
    return samples_count ? "counts the samples in its score" : NULL;
}

static bool goes_by_first_failure(const Scoring *scoring)
{
    if (scoring->accepts_if_any || scoring->verdict_ignored) {
        return false;
    }
    if (scoring->verdict_rule == VERDICT_RULE_WORST_FAILURE) {
        return scoring->stops_at_failure;
    }
    return scoring->verdict_rule == VERDICT_RULE_FIRST_FAILURE;
}

/* Whether legacy needs ignore_sample. Otherwise the samples are simply made worth 0. */
static bool ignores_samples(const KattisPackage *package)
{
    const Group *sample = problem_find_group(package->problem, "sample");
    if (!sample) {
        return false;
    }
    return sample->scoring.verdict_ignored ||
           (sample->scoring.score_ignored && package->declares_score);
}

static void warn_of_other_verdicts(const KattisPackage *package)
{
    Problem *problem = package->problem;
    bool keeps_verdicts = true;
    for (size_t index = 0; index < problem->groups->len; index++) {
        const Group *group = problem->groups->pdata[index];
        keeps_verdicts = keeps_verdicts && goes_by_first_failure(&group->scoring);
    }
    if (!package->legacy && !keeps_verdicts) {
        problem_warn(problem, "grader_flags are left out: scores stay the same, but a submission "
                              "that fails a test gets the verdict of the first that it fails");
    }
    if (package->legacy && keeps_verdicts && ignores_samples(package)) {
        problem_warn(problem, "a failure on a sample no longer decides the verdict: only "
                              "ignore_sample keeps the validator's scores for samples out");
    }
}

bool export_scoring_check(KattisPackage *package, GError **error)
{
    const Problem *problem = package->problem;
    package->declares_score = package->legacy && package->adapter_gives_scores;
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Scoring *scoring = &problem_test(problem, index)->group->scoring;
        package->declares_score |= scoring->validator_score == VALIDATOR_SCORE_REQUIRED;
    }
    for (size_t index = 0; index < problem->groups->len; index++) {
        const Group *group = problem->groups->pdata[index];
        const char *obstacle = package->legacy ? find_legacy_obstacle(package, group)
                                               : find_2025_obstacle(package, group);
        if (group->scoring.score_ignored && strcmp(group->name, "sample") != 0) {
            obstacle = "has no testdata.yaml, so DOMjudge leaves it out of the score";
        }
        if (obstacle) {
            return kattis_package_refuse(package, error, "data/%s %s", group->name, obstacle);
        }
    }
    warn_of_other_verdicts(package);
    return true;
}

static char *make_grader_flags(const KattisPackage *package, const Group *group)
{
    static const char *const VERDICT_FLAGS[] = {
        [VERDICT_RULE_FIRST_FAILURE] = "first_error",
        [VERDICT_RULE_WORST_FAILURE] = "worst_error",
        [VERDICT_RULE_ALWAYS_ACCEPT] = "always_accept",
    };
    static const char *const SCORE_FLAGS[] = {
        [SCORE_ALL_OR_NOTHING] = " min",
        [SCORE_SUM] = " sum",
        [SCORE_MIN] = " min",
        [SCORE_MAX] = " max",
        [SCORE_AVERAGE] = " avg",
    };
    const Scoring *scoring = &group->scoring;
    if (scoring->grader_flags) {
        return g_strjoinv(" ", scoring->grader_flags);
    }
    GString *flags = g_string_new(VERDICT_FLAGS[scoring->verdict_rule]);
    if (package->problem->is_scored) {
        g_string_append(flags, SCORE_FLAGS[scoring->score_rule]);
    }
    if (scoring->accepts_if_any) {
        g_string_append(flags, " accept_if_any_accepted");
    }
    if (!group->parent && ignores_samples(package)) {
        g_string_append(flags, " ignore_sample");
    }
    return g_string_free(flags, FALSE);
}

static void put_legacy_points(const KattisPackage *package, const Group *group, json_t *settings)
{
    const Scoring *scoring = &group->scoring;
    bool is_whole = scoring->score_rule == SCORE_ALL_OR_NOTHING;
    bool is_open = package->declares_score || package->problem->grader ||
                   scoring->reject_score < 0 || scoring->accept_score < 0;
    double least = is_open ? -INFINITY : 0;
    double most = is_whole && package->declares_score ? INFINITY : scoring->max_score;
    if (!group->parent && kattis_package_minimises(package)) {
        least = package->problem->best_score;
    }
    double each = is_whole ? scoring->max_score : scoring->accept_score;
    if (scoring->score_ignored && !ignores_samples(package)) {
        each = most = 0;
    }
    json_object_set_new(settings, "accept_score", yaml_writer_number(each));
    json_object_set_new(settings, "reject_score", yaml_writer_number(scoring->reject_score));
    json_object_set_new(settings, "range", json_sprintf("%.15g %.15g", least, most));
}

/* Legacy's settings are inherited, so each group states them all. */
static void put_legacy(const KattisPackage *package, const Group *group, json_t *settings)
{
    const Scoring *scoring = &group->scoring;
    g_autofree char *flags = make_grader_flags(package, group);
    bool stops = scoring->stops_at_failure && (group->parent || !ignores_samples(package));
    json_object_set_new(settings, "on_reject", json_string(stops ? "break" : "continue"));
    if (package->problem->grader) {
        json_object_set_new(settings, "grading",
                            json_string(scoring->grader_flags ? "custom" : "default"));
    }
    json_object_set_new(settings, "grader_flags", json_string(flags));
    if (package->problem->is_scored) {
        put_legacy_points(package, group, settings);
    }
}

static json_t *list_required(const KattisPackage *package, const Group *group)
{
    const Group *sample = problem_find_group(package->problem, "sample");
    const GPtrArray *required = group->scoring.required;
    json_t *names = json_array();
    for (size_t index = 0; index < required->len; index++) {
        const char *name = g_hash_table_lookup(package->new_names, required->pdata[index]);
        json_array_append_new(names, json_string(name));
    }
    if (!group->parent->parent && group->parent->scoring.stops_at_failure && sample &&
        goes_by_first_failure(&sample->scoring)) {
        json_array_append_new(names, json_string("sample"));
    }
    return names;
}

static void put_2025(const KattisPackage *package, const Group *group, json_t *settings)
{
    const Scoring *scoring = &group->scoring;
    double worth = round(worth_of(package, group));
    bool is_least = scoring->score_rule == SCORE_MIN;
    bool is_whole = scoring->score_rule == SCORE_ALL_OR_NOTHING ||
                    (is_least && !is_awarded(package, scoring) && count_subgroups(group) == 0);
    const char *partial = is_least ? "min" : "sum";
    json_auto_t *required = list_required(package, group);
    json_object_set_new(settings, "max_score",
                        isinf(worth) ? json_string("unbounded") : yaml_writer_number(worth));
    json_object_set_new(settings, "score_aggregation",
                        json_string(is_whole ? "pass-fail" : partial));
    if (json_array_size(required) > 0) {
        json_object_set(settings, "require_pass", required);
    }
}

void export_scoring_describe(const KattisPackage *package, const Group *group, json_t *settings)
{
    if (package->for_domjudge) {
        return;
    }
    if (package->legacy) {
        put_legacy(package, group, settings);
    } else if (package->problem->is_scored && g_str_has_prefix(group->name, "secret")) {
        put_2025(package, group, settings);
    }
}
