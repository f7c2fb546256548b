/* A group's scoring in the words of each format: the reverse of problem/scoring.c. */
#include "authoring/export/exporting.h"

static bool tool_mentions(const Tool *tool, const char *word)
{
    for (size_t index = 0; tool && index < tool->files->len; index++) {
        size_t size = 0;
        const char *text = g_bytes_get_data(bundle_file(tool->files, index)->content, &size);
        if (size > 0 && memmem(text, size, word, strlen(word))) {
            return true;
        }
    }
    return false;
}

/* 2025-09 does not declare whether a validator gives scores; only its source can tell. */
static bool validator_mentions(const Problem *problem, const char *word)
{
    bool found = tool_mentions(problem->interactor, word);
    for (size_t index = 0; index < problem->checkers->len; index++) {
        found = found || tool_mentions(problem->checkers->pdata[index], word);
    }
    return found;
}

static size_t count_subgroups(const Group *group)
{
    size_t count = 0;
    for (size_t index = 0; index < group->members->len; index++) {
        count += g_array_index(group->members, GroupMember, index).group != NULL;
    }
    return count;
}

static const char *find_legacy_obstacle(const Exporting *exporting, const Group *group)
{
    const Problem *problem = exporting->problem;
    const Scoring *scoring = &group->scoring;
    bool has_tests = count_subgroups(group) < group->members->len;
    if (scoring->required->len > 0) {
        return "has require_pass; include the required tests in it instead";
    }
    if (problem->is_scored && scoring->score_rule == SCORE_ALL_OR_NOTHING &&
        count_subgroups(group) > 0) {
        return "is pass-fail and has groups in it";
    }
    if (has_tests && scoring->validator_score == VALIDATOR_SCORE_BOUNDED &&
        (validator_mentions(problem, "score.txt") ||
         validator_mentions(problem, "score_multiplier.txt"))) {
        return "lets the validator give a share of a test's score";
    }
    if (has_tests && exporting->declares_score &&
        scoring->validator_score != VALIDATOR_SCORE_REQUIRED && !scoring->score_ignored) {
        return "takes no score from the validator, while others need one";
    }
    return NULL;
}

static bool is_awarded(const Exporting *exporting, const Scoring *scoring)
{
    return scoring->validator_score == VALIDATOR_SCORE_REQUIRED ||
           scoring->validator_score == VALIDATOR_SCORE_BOUNDED ||
           (scoring->validator_score == VALIDATOR_SCORE_OPTIONAL &&
            validator_mentions(exporting->problem, "score.txt"));
}

/* The best score. Legacy's `range` may be wider than what the tests can give. */
static double worth_of(const Exporting *exporting, const Group *group)
{
    const Scoring *scoring = &group->scoring;
    if (scoring->score_rule == SCORE_ALL_OR_NOTHING || is_awarded(exporting, scoring)) {
        return scoring->max_score;
    }
    ScoreTally tally = {0};
    for (size_t index = 0; index < group->members->len; index++) {
        const Group *inner = g_array_index(group->members, GroupMember, index).group;
        score_tally_add(&tally, inner ? worth_of(exporting, inner) : scoring->accept_score);
    }
    return score_tally_result(&tally, scoring->score_rule);
}

static const char *find_points_obstacle(const Exporting *exporting, const Group *group)
{
    const Scoring *scoring = &group->scoring;
    size_t subgroups = count_subgroups(group);
    bool adds = scoring->score_rule == SCORE_SUM || scoring->score_rule == SCORE_AVERAGE;
    bool has_several = group->members->len > 1;
    double worth = worth_of(exporting, group);
    if (subgroups > 0 && (group->parent->parent || subgroups < group->members->len)) {
        return "has groups in a group, or both tests and groups";
    }
    if (scoring->reject_score != 0 || worth < 0 || fabs(worth - round(worth)) > 1e-6) {
        return "gives points for a failure, or is not worth a whole number of points";
    }
    if (has_several &&
        (scoring->score_rule == SCORE_MAX || (scoring->score_rule == SCORE_AVERAGE &&
                                              (subgroups > 0 || is_awarded(exporting, scoring))))) {
        return "takes the greatest or the average of its scores";
    }
    if (has_several && adds && scoring->stops_at_failure) {
        return "adds up scores only until its first failure";
    }
    if (has_several && adds && subgroups == 0 && isfinite(worth) &&
        scoring->validator_score != VALIDATOR_SCORE_BOUNDED && is_awarded(exporting, scoring)) {
        return "has a bound on its sum of the validator's scores, but none on each test";
    }
    return NULL;
}

static const char *find_current_obstacle(const Exporting *exporting, const Group *group)
{
    const Scoring *scoring = &group->scoring;
    if (scoring->grader_flags) {
        return "has a custom grader";
    }
    if (!exporting->problem->is_scored) {
        bool forgives = scoring->accepts_if_any || scoring->verdict_ignored ||
                        scoring->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT;
        return forgives ? "forgives failures" : NULL;
    }
    if (g_str_has_prefix(group->name, "secret")) {
        return find_points_obstacle(exporting, group);
    }
    if (group->parent) {
        return NULL;
    }
    if (exporting_minimises(exporting)) {
        return "is about the least score";
    }
    const Group *sample = problem_find_group(exporting->problem, "sample");
    bool samples_count = sample && !sample->scoring.score_ignored &&
                         (worth_of(exporting, sample) != 0 || scoring->score_rule == SCORE_MIN ||
                          scoring->score_rule == SCORE_AVERAGE);
    return samples_count ? "counts the samples in its score" : NULL;
}

static bool goes_by_first_failure(const Scoring *scoring)
{
    return !scoring->accepts_if_any && !scoring->verdict_ignored &&
           (scoring->verdict_rule == VERDICT_RULE_FIRST_FAILURE ||
            (scoring->verdict_rule == VERDICT_RULE_WORST_FAILURE && scoring->stops_at_failure));
}

/* Samples are simply worth 0, unless the validator gives them a score. */
static bool ignores_samples(const Exporting *exporting)
{
    const Group *sample = problem_find_group(exporting->problem, "sample");
    return sample && (sample->scoring.verdict_ignored ||
                      (sample->scoring.score_ignored && exporting->declares_score));
}

static void warn_of_other_verdicts(const Exporting *exporting)
{
    Problem *problem = exporting->problem;
    bool keeps_verdicts = true;
    for (size_t index = 0; index < problem->groups->len; index++) {
        const Group *group = problem->groups->pdata[index];
        keeps_verdicts = keeps_verdicts && goes_by_first_failure(&group->scoring);
    }
    if (!exporting->legacy && !keeps_verdicts) {
        problem_warn(problem, "grader_flags are left out: scores stay the same, but a submission "
                              "that fails a test gets the verdict of the first that it fails");
    }
    if (exporting->legacy && keeps_verdicts && ignores_samples(exporting)) {
        problem_warn(problem, "a failure on a sample no longer decides the verdict: only "
                              "ignore_sample keeps the validator's scores for samples out");
    }
}

bool export_check_scoring(Exporting *exporting, GError **error)
{
    const Problem *problem = exporting->problem;
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Scoring *scoring = &problem_test(problem, index)->group->scoring;
        exporting->declares_score |= scoring->validator_score == VALIDATOR_SCORE_REQUIRED;
    }
    for (size_t index = 0; index < problem->groups->len; index++) {
        const Group *group = problem->groups->pdata[index];
        const char *obstacle = exporting->legacy ? find_legacy_obstacle(exporting, group)
                                                 : find_current_obstacle(exporting, group);
        if (group->scoring.score_ignored && strcmp(group->name, "sample") != 0) {
            obstacle = "has no testdata.yaml, so DOMjudge leaves it out of the score";
        }
        if (obstacle) {
            return exporting_refuse(exporting, error, "data/%s %s", group->name, obstacle);
        }
    }
    warn_of_other_verdicts(exporting);
    return true;
}

static char *make_grader_flags(const Exporting *exporting, const Group *group)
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
    return g_strconcat(VERDICT_FLAGS[scoring->verdict_rule],
                       exporting->problem->is_scored ? SCORE_FLAGS[scoring->score_rule] : "",
                       scoring->accepts_if_any ? " accept_if_any_accepted" : "",
                       !group->parent && ignores_samples(exporting) ? " ignore_sample" : "", NULL);
}

static void put_legacy_points(const Exporting *exporting, const Group *group, json_t *settings)
{
    const Scoring *scoring = &group->scoring;
    bool is_whole = scoring->score_rule == SCORE_ALL_OR_NOTHING;
    bool is_open = exporting->declares_score || exporting->problem->grader ||
                   scoring->reject_score < 0 || scoring->accept_score < 0;
    double least = is_open ? -INFINITY : 0;
    double most = is_whole && exporting->declares_score ? INFINITY : scoring->max_score;
    if (!group->parent && exporting_minimises(exporting)) {
        least = exporting->problem->best_score;
    }
    double each = is_whole ? scoring->max_score : scoring->accept_score;
    if (scoring->score_ignored && !ignores_samples(exporting)) {
        each = most = 0;
    }
    json_object_set_new(settings, "accept_score", yaml_writer_number(each));
    json_object_set_new(settings, "reject_score", yaml_writer_number(scoring->reject_score));
    json_object_set_new(settings, "range", json_sprintf("%.15g %.15g", least, most));
}

/* Legacy's settings are inherited, so each group states them all. */
static void put_legacy(const Exporting *exporting, const Group *group, json_t *settings)
{
    const Scoring *scoring = &group->scoring;
    g_autofree char *flags = make_grader_flags(exporting, group);
    bool stops = scoring->stops_at_failure && (group->parent || !ignores_samples(exporting));
    json_object_set_new(settings, "on_reject", json_string(stops ? "break" : "continue"));
    if (exporting->problem->grader) {
        json_object_set_new(settings, "grading",
                            json_string(scoring->grader_flags ? "custom" : "default"));
    }
    json_object_set_new(settings, "grader_flags", json_string(flags));
    if (exporting->problem->is_scored) {
        put_legacy_points(exporting, group, settings);
    }
}

static json_t *list_required(const Exporting *exporting, const Group *group)
{
    const Group *sample = problem_find_group(exporting->problem, "sample");
    const GPtrArray *required = group->scoring.required;
    json_t *names = json_array();
    for (size_t index = 0; index < required->len; index++) {
        const char *name = g_hash_table_lookup(exporting->new_names, required->pdata[index]);
        json_array_append_new(names, json_string(name));
    }
    if (!group->parent->parent && group->parent->scoring.stops_at_failure && sample &&
        goes_by_first_failure(&sample->scoring)) {
        json_array_append_new(names, json_string("sample"));
    }
    return names;
}

static void put_current(const Exporting *exporting, const Group *group, json_t *settings)
{
    const Scoring *scoring = &group->scoring;
    double worth = round(worth_of(exporting, group));
    bool is_least = scoring->score_rule == SCORE_MIN;
    bool is_whole = scoring->score_rule == SCORE_ALL_OR_NOTHING ||
                    (is_least && !is_awarded(exporting, scoring) && count_subgroups(group) == 0);
    const char *partial = is_least ? "min" : "sum";
    json_auto_t *required = list_required(exporting, group);
    json_object_set_new(settings, "max_score",
                        isinf(worth) ? json_string("unbounded") : yaml_writer_number(worth));
    json_object_set_new(settings, "score_aggregation",
                        json_string(is_whole ? "pass-fail" : partial));
    if (json_array_size(required) > 0) {
        json_object_set(settings, "require_pass", required);
    }
}

void export_scoring(const Exporting *exporting, const Group *group, json_t *settings)
{
    if (exporting->legacy) {
        put_legacy(exporting, group, settings);
    } else if (exporting->problem->is_scored && g_str_has_prefix(group->name, "secret")) {
        put_current(exporting, group, settings);
    }
}
