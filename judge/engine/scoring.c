#include "engine/scoring.h"

/* The result of a test or a group. */
typedef struct {
    VerdictCode code;
    double score;
    const Test *cause; /* the test that gave it its code, if one did */
    bool crashed;
    bool all_passed;
    const Group *group; /* NULL for a test */
} MemberResult;

typedef struct {
    const ScoringRequest *request;
    Verdict *verdict;
    GHashTable *passed;   /* the groups whose tests were all accepted */
    GHashTable *first_of; /* Outcome -> the first listed Test that had it */
    GError *error;        /* the first, of a validator's score or of the grader */
    unsigned timeouts;    /* in a row, so far */
} ScoringWalk;

/* Only the first error is kept. */
static GError **error_slot(ScoringWalk *walk)
{
    return walk->error ? NULL : &walk->error;
}

/* What is wrong with the score that the validator gave, or NULL. */
static const char *check_award(const Scoring *scoring, const Outcome *outcome)
{
    Award award = outcome->award;
    ValidatorScore rule = scoring->validator_score;
    if (award.kind == AWARD_NONE) {
        bool needs_score = rule == VALIDATOR_SCORE_REQUIRED && outcome->code == VERDICT_AC;
        return needs_score ? "gave no score" : NULL;
    }
    if (rule == VALIDATOR_SCORE_FORBIDDEN) {
        return "gave a score in a pass-fail group; give the tests points, or have it only accept "
               "or reject";
    }
    if (rule == VALIDATOR_SCORE_BOUNDED && outcome->code != VERDICT_AC) {
        return "gave a score for an output that it rejected";
    }
    bool is_in_range = award.value >= 0 && award.value <= scoring->accept_score + 1e-9;
    if (rule == VALIDATOR_SCORE_BOUNDED && award.kind == AWARD_POINTS && !is_in_range) {
        return "gave a score outside the range from 0 to the test's own";
    }
    if (award.kind == AWARD_SHARE && isinf(scoring->accept_score)) {
        return "gave a share of a score that has no bound";
    }
    return NULL;
}

static double score_test(ScoringWalk *walk, const Test *test, const Outcome *outcome)
{
    const Scoring *scoring = &test->group->scoring;
    const char *mistake = walk->request->samples ? NULL : check_award(scoring, outcome);
    if (mistake) {
        error_system(error_slot(walk), "on %s, the validator %s", test->name, mistake);
        return 0;
    }
    if (outcome->code != VERDICT_AC) {
        return scoring->reject_score;
    }
    double full = test_full_score(test);
    Award award = outcome->award;
    if (award.kind == AWARD_NONE || scoring->validator_score == VALIDATOR_SCORE_IGNORED) {
        return full;
    }
    if (test->full_award > 0) {
        return fmin(award.value / test->full_award, 1) * full;
    }
    return award.kind == AWARD_SHARE ? award.value * full : award.value;
}

/* Whether so many TLEs came in a row that the remaining tests are not run. */
static bool has_given_up(const ScoringWalk *walk)
{
    const ScoringRequest *request = walk->request;
    /* A package's grader cannot be told that a test was not run. */
    if (request->timeouts == 0 || request->all || walk->verdict->problem->grader) {
        return false;
    }
    return walk->timeouts >= request->timeouts;
}

static MemberResult judge_test(ScoringWalk *walk, const Test *test)
{
    if (has_given_up(walk)) {
        g_ptr_array_add(walk->verdict->not_run, (void *)test);
        return (MemberResult){.code = VERDICT_NOT_RUN};
    }
    const Outcome *outcome = walk->request->demand(test, walk->request->context);
    walk->timeouts = outcome->code == VERDICT_TLE ? walk->timeouts + 1 : 0;
    bool accepted = outcome->code == VERDICT_AC;
    double score = score_test(walk, test, outcome);
    bool has_score = test->group->scoring.score_rule != SCORE_ALL_OR_NOTHING &&
                     !walk->request->samples && outcome->code != VERDICT_JE;
    TestVerdict listed = {
        .test = test,
        .outcome = outcome,
        .ran_as = g_hash_table_lookup(walk->first_of, outcome),
        .score = has_score ? score : NAN,
    };
    g_array_append_val(walk->verdict->tests, listed);
    if (!listed.ran_as) {
        g_hash_table_insert(walk->first_of, (void *)outcome, (void *)test);
    }
    return (MemberResult){
        .code = outcome->code,
        .score = score,
        .cause = accepted ? NULL : test,
        .crashed = !accepted && (outcome->code != VERDICT_WA || outcome->exit_code > 0),
        .all_passed = accepted,
    };
}

static bool verdict_counts(const MemberResult *member)
{
    return !member->group || !member->group->scoring.verdict_ignored;
}

static bool is_failure(const MemberResult *member)
{
    return verdict_counts(member) && member->code != VERDICT_AC && member->code != VERDICT_NOT_RUN;
}

static MemberResult combine_verdicts(const Scoring *scoring, const GArray *members)
{
    MemberResult failure = {.code = VERDICT_AC};
    bool any_accepted = false;
    for (size_t index = 0; index < members->len; index++) {
        const MemberResult *member = &g_array_index(members, MemberResult, index);
        bool worse =
            scoring->verdict_rule == VERDICT_RULE_WORST_FAILURE && member->code > failure.code;
        if (is_failure(member) && (failure.code == VERDICT_AC || worse)) {
            failure = *member;
        }
        any_accepted = any_accepted || (verdict_counts(member) && member->code == VERDICT_AC);
    }
    bool forgiven = scoring->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT ||
                    (scoring->accepts_if_any && any_accepted);
    return forgiven ? (MemberResult){.code = VERDICT_AC} : failure;
}

static double combine_scores(const Scoring *scoring, const GArray *members, bool accepted)
{
    ScoreTally tally = {0};
    for (size_t index = 0; index < members->len; index++) {
        const MemberResult *member = &g_array_index(members, MemberResult, index);
        if (!member->group || !member->group->scoring.score_ignored) {
            score_tally_add(&tally, member->score);
        }
    }
    if (scoring->score_rule == SCORE_ALL_OR_NOTHING) {
        return accepted ? scoring->max_score : 0;
    }
    return score_tally_result(&tally, scoring->score_rule);
}

/* The grader gives no reason, so the first member with its verdict is taken for the cause. */
static MemberResult ask_grader(ScoringWalk *walk, const Group *group, const GArray *members)
{
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(GroupResult));
    for (size_t index = 0; index < members->len; index++) {
        const MemberResult *member = &g_array_index(members, MemberResult, index);
        GroupResult result = {member->code, member->score};
        if (member->code == VERDICT_JE) {
            return *member;
        }
        g_array_append_val(results, result);
    }
    GroupResult result = {VERDICT_JE, 0};
    walk->request->ask_grader(group, results, &result, walk->request->context, error_slot(walk));
    for (size_t index = 0; index < members->len; index++) {
        const MemberResult *member = &g_array_index(members, MemberResult, index);
        if (verdict_code_for_package(member->code) == result.code) {
            return (MemberResult){
                .code = member->code, .score = result.score, .cause = member->cause};
        }
    }
    return (MemberResult){.code = result.code, .score = result.score};
}

static MemberResult combine(ScoringWalk *walk, const Group *group, const GArray *members)
{
    const Scoring *scoring = &group->scoring;
    bool all_passed = true;
    bool all_run = true;
    for (size_t index = 0; index < members->len; index++) {
        const MemberResult *member = &g_array_index(members, MemberResult, index);
        all_passed = all_passed && (member->all_passed || !verdict_counts(member));
        all_run = all_run && member->code != VERDICT_NOT_RUN;
    }
    MemberResult scored;
    if (scoring->grader_flags) {
        scored = ask_grader(walk, group, members);
    } else {
        scored = combine_verdicts(scoring, members);
        scored.score = combine_scores(scoring, members, scored.code == VERDICT_AC && all_run);
    }
    /* A subtask is not accepted if some of its tests were given up. */
    if (scored.code == VERDICT_AC && !all_run && has_given_up(walk) && group->parent) {
        scored.code = VERDICT_NOT_RUN;
    }
    scored.all_passed = all_passed;
    return scored;
}

static bool may_run(const ScoringWalk *walk, const Group *group)
{
    for (size_t index = 0; index < group->scoring.required->len; index++) {
        if (!g_hash_table_contains(walk->passed, group->scoring.required->pdata[index])) {
            return false;
        }
    }
    return true;
}

/* A group that does not count is still walked: to be listed and, with `all`, to be run. */
static MemberResult judge_group(ScoringWalk *walk, const Group *group, bool counts)
{
    GArray *listed = walk->verdict->groups;
    size_t place = listed->len;
    g_array_set_size(listed, place + group->is_subtask);
    counts = counts && may_run(walk, group);
    bool counting = counts;
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(MemberResult));
    for (size_t index = 0; index < group->members->len; index++) {
        GroupMember member = g_array_index(group->members, GroupMember, index);
        if (member.test && !counting && !walk->request->all) {
            continue;
        }
        MemberResult scored =
            member.test ? judge_test(walk, member.test) : judge_group(walk, member.group, counting);
        if (counting) {
            g_array_append_val(members, scored);
            bool fell_short = verdict_counts(&scored) && scored.code != VERDICT_AC;
            counting = !(fell_short && group->scoring.stops_at_failure) &&
                       !(scored.crashed && group->scoring.stops_at_crash);
        }
    }
    MemberResult scored =
        counts ? combine(walk, group, members) : (MemberResult){.code = VERDICT_NOT_RUN};
    scored.group = group;
    if (scored.all_passed) {
        g_hash_table_add(walk->passed, (void *)group);
    }
    if (group->is_subtask) {
        g_array_index(listed, GroupVerdict, place) =
            (GroupVerdict){group, scored.code, scored.score};
    }
    return scored;
}

static MemberResult judge_samples(ScoringWalk *walk)
{
    const Problem *problem = walk->verdict->problem;
    MemberResult result = {.code = VERDICT_AC};
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->is_sample && (!result.cause || walk->request->all || test->unit.id)) {
            MemberResult scored = judge_test(walk, test);
            if (!result.cause) {
                result = scored;
            }
        }
    }
    result.score = 0;
    return result;
}

/* The test that decides the verdict. A JE always does, since it leaves the score unknown. */
static const TestVerdict *find_cause(const Verdict *verdict, const Test *root_cause)
{
    const TestVerdict *cause = NULL;
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        if (listed->outcome->code == VERDICT_JE) {
            return listed;
        }
        if (listed->test == root_cause) {
            cause = listed;
        }
    }
    return cause;
}

static void conclude(Verdict *verdict, MemberResult scored)
{
    const TestVerdict *cause = find_cause(verdict, scored.cause);
    verdict->code = cause ? cause->outcome->code : scored.code;
    /* Thirds of 100 must add up to 100. */
    verdict->score = verdict->code == VERDICT_JE ? NAN : round(scored.score * 1e9) / 1e9;
    if (cause) {
        verdict->message = outcome_message(cause->outcome, cause->test->name);
        verdict->judge_message = g_strdup(cause->outcome->judge_message);
        verdict->suggestion = g_strdup(cause->outcome->suggestion);
    } else if (scored.code != VERDICT_AC) {
        verdict->message =
            g_strconcat(verdict_code_words(scored.code), ", by the problem's grader", NULL);
    }
}

static void take_maxima(Verdict *verdict)
{
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const Outcome *outcome = g_array_index(verdict->tests, TestVerdict, index).outcome;
        verdict->cpu_ms = fmax(verdict->cpu_ms, outcome->cpu_ms);
        verdict->wall_ms = fmax(verdict->wall_ms, outcome->wall_ms);
        verdict->memory_kib = MAX(verdict->memory_kib, outcome->memory_kib);
    }
}

void scoring_run(const ScoringRequest *request, Verdict *verdict)
{
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) first_of = g_hash_table_new(NULL, NULL);
    ScoringWalk walk = {
        .request = request, .verdict = verdict, .passed = passed, .first_of = first_of};
    MemberResult scored =
        request->samples ? judge_samples(&walk) : judge_group(&walk, verdict->problem->root, true);
    take_maxima(verdict);
    if (walk.error) {
        verdict_set_error(verdict, walk.error);
        g_error_free(walk.error);
    } else {
        conclude(verdict, scored);
    }
}
