#include "engine/scoring.h"

/* The result of a test or a group. */
typedef struct {
    VerdictCode code;
    double score;
    const Test *cause; /* the test that gave it its code, if one did */
    bool all_passed;
    const Group *group; /* NULL for a test */
} Grade;

typedef struct {
    const ScoringRequest *request;
    Verdict *verdict;
    GHashTable *passed;   /* the groups whose tests were all accepted */
    GHashTable *first_of; /* Outcome -> the first listed Test that had it */
    GError *fault;        /* the first, of a validator's score or of the grader */
    unsigned timeouts;    /* in a row, so far */
} Walk;

static GError **next_fault(Walk *walk)
{
    return walk->fault ? NULL : &walk->fault;
}

static const char *find_award_fault(const Scoring *scoring, const Outcome *outcome)
{
    Award award = outcome->award;
    ValidatorScore rule = scoring->validator_score;
    if (award.kind == AWARD_NONE) {
        return rule == VALIDATOR_SCORE_REQUIRED && outcome->code == VERDICT_AC ? "gave no score"
                                                                               : NULL;
    }
    if (rule == VALIDATOR_SCORE_FORBIDDEN) {
        return "gave a score in a pass-fail group";
    }
    if (rule == VALIDATOR_SCORE_BOUNDED && outcome->code != VERDICT_AC) {
        return "gave a score for an output that it rejected";
    }
    if (rule == VALIDATOR_SCORE_BOUNDED && award.kind == AWARD_POINTS &&
        (award.value < 0 || award.value > scoring->accept_score + 1e-9)) {
        return "gave a score outside the range from 0 to the test's own";
    }
    return award.kind == AWARD_SHARE && isinf(scoring->accept_score)
               ? "gave a share of a score that has no bound"
               : NULL;
}

static double score_test(Walk *walk, const Test *test, const Outcome *outcome)
{
    const Scoring *scoring = &test->group->scoring;
    const char *fault = walk->request->samples ? NULL : find_award_fault(scoring, outcome);
    if (fault) {
        error_system(next_fault(walk), "on %s, the validator %s", test->name, fault);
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

/* A package's grader has no word for a test that was not run. */
static bool has_given_up(const Walk *walk)
{
    const ScoringRequest *request = walk->request;
    return request->timeouts > 0 && walk->timeouts >= request->timeouts && !request->all &&
           !walk->verdict->problem->grader;
}

static Grade grade_test(Walk *walk, const Test *test)
{
    if (has_given_up(walk)) {
        g_ptr_array_add(walk->verdict->not_run, (void *)test);
        return (Grade){.code = VERDICT_NOT_RUN};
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
    return (Grade){
        .code = outcome->code,
        .score = score,
        .cause = accepted ? NULL : test,
        .all_passed = accepted,
    };
}

static bool is_heard(const Grade *member)
{
    return !member->group || !member->group->scoring.verdict_ignored;
}

static bool is_failure(const Grade *member)
{
    return is_heard(member) && member->code != VERDICT_AC && member->code != VERDICT_NOT_RUN;
}

static Grade combine_verdicts(const Scoring *scoring, const GArray *members)
{
    Grade failure = {.code = VERDICT_AC};
    bool any_accepted = false;
    for (size_t index = 0; index < members->len; index++) {
        const Grade *member = &g_array_index(members, Grade, index);
        bool worse =
            scoring->verdict_rule == VERDICT_RULE_WORST_FAILURE && member->code > failure.code;
        if (is_failure(member) && (failure.code == VERDICT_AC || worse)) {
            failure = *member;
        }
        any_accepted = any_accepted || (is_heard(member) && member->code == VERDICT_AC);
    }
    bool forgiven = scoring->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT ||
                    (scoring->accepts_if_any && any_accepted);
    return forgiven ? (Grade){.code = VERDICT_AC} : failure;
}

static double combine_scores(const Scoring *scoring, const GArray *members, bool accepted)
{
    ScoreTally tally = {0};
    for (size_t index = 0; index < members->len; index++) {
        const Grade *member = &g_array_index(members, Grade, index);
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
static Grade ask_grader(Walk *walk, const Group *group, const GArray *members)
{
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(GroupResult));
    for (size_t index = 0; index < members->len; index++) {
        const Grade *member = &g_array_index(members, Grade, index);
        GroupResult result = {member->code, member->score};
        if (member->code == VERDICT_JE) {
            return *member;
        }
        g_array_append_val(results, result);
    }
    GroupResult result = {VERDICT_JE, 0};
    walk->request->ask_grader(group, results, &result, walk->request->context, next_fault(walk));
    for (size_t index = 0; index < members->len; index++) {
        const Grade *member = &g_array_index(members, Grade, index);
        if (verdict_code_for_package(member->code) == result.code) {
            return (Grade){.code = member->code, .score = result.score, .cause = member->cause};
        }
    }
    return (Grade){.code = result.code, .score = result.score};
}

static Grade combine(Walk *walk, const Group *group, const GArray *members)
{
    const Scoring *scoring = &group->scoring;
    bool all_passed = true;
    bool all_run = true;
    for (size_t index = 0; index < members->len; index++) {
        const Grade *member = &g_array_index(members, Grade, index);
        all_passed = all_passed && (member->all_passed || !is_heard(member));
        all_run = all_run && member->code != VERDICT_NOT_RUN;
    }
    Grade grade = scoring->grader_flags ? ask_grader(walk, group, members)
                                        : combine_verdicts(scoring, members);
    if (!scoring->grader_flags) {
        grade.score = combine_scores(scoring, members, grade.code == VERDICT_AC && all_run);
    }
    if (grade.code == VERDICT_AC && !all_run && has_given_up(walk) && group->parent) {
        grade.code = VERDICT_NOT_RUN;
    }
    grade.all_passed = all_passed;
    return grade;
}

static bool may_run(const Walk *walk, const Group *group)
{
    for (size_t index = 0; index < group->scoring.required->len; index++) {
        if (!g_hash_table_contains(walk->passed, group->scoring.required->pdata[index])) {
            return false;
        }
    }
    return true;
}

/* A group that does not count is still walked: to be listed and, with `all`, to be run. */
static Grade grade_group(Walk *walk, const Group *group, bool counts)
{
    GArray *listed = walk->verdict->groups;
    size_t place = listed->len;
    g_array_set_size(listed, place + group->is_subtask);
    counts = counts && may_run(walk, group);
    bool counting = counts;
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Grade));
    for (size_t index = 0; index < group->members->len; index++) {
        GroupMember member = g_array_index(group->members, GroupMember, index);
        if (member.test && !counting && !walk->request->all) {
            continue;
        }
        Grade grade =
            member.test ? grade_test(walk, member.test) : grade_group(walk, member.group, counting);
        if (counting) {
            g_array_append_val(members, grade);
            bool fell_short = is_heard(&grade) && grade.code != VERDICT_AC;
            counting = !(fell_short && group->scoring.stops_at_failure);
        }
    }
    Grade grade = counts ? combine(walk, group, members) : (Grade){.code = VERDICT_NOT_RUN};
    grade.group = group;
    if (grade.all_passed) {
        g_hash_table_add(walk->passed, (void *)group);
    }
    if (group->is_subtask) {
        g_array_index(listed, GroupVerdict, place) = (GroupVerdict){group, grade.code, grade.score};
    }
    return grade;
}

static Grade grade_samples(Walk *walk)
{
    const Problem *problem = walk->verdict->problem;
    Grade result = {.code = VERDICT_AC};
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->is_sample && (!result.cause || walk->request->all)) {
            Grade grade = grade_test(walk, test);
            result = result.cause ? result : grade;
        }
    }
    result.score = 0;
    return result;
}

/* One JE leaves the score unknown, whatever the rules would make of it. */
static const TestVerdict *find_cause(const Verdict *verdict, const Test *graded_cause)
{
    const TestVerdict *cause = NULL;
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        if (listed->outcome->code == VERDICT_JE) {
            return listed;
        }
        cause = graded_cause && listed->test == graded_cause ? listed : cause;
    }
    return cause;
}

static void conclude(Verdict *verdict, Grade grade)
{
    const TestVerdict *cause = find_cause(verdict, grade.cause);
    verdict->code = cause ? cause->outcome->code : grade.code;
    /* Thirds of 100 must add up to 100. */
    verdict->score = verdict->code == VERDICT_JE ? NAN : round(grade.score * 1e9) / 1e9;
    if (cause) {
        verdict->message = outcome_message(cause->outcome, cause->test->name);
        verdict->judge_message = g_strdup(cause->outcome->judge_message);
    } else if (grade.code != VERDICT_AC) {
        verdict->message =
            g_strconcat(verdict_code_words(grade.code), ", by the problem's grader", NULL);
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
    Walk walk = {.request = request, .verdict = verdict, .passed = passed, .first_of = first_of};
    Grade grade =
        request->samples ? grade_samples(&walk) : grade_group(&walk, verdict->problem->root, true);
    take_maxima(verdict);
    if (walk.fault) {
        verdict_set_error(verdict, walk.fault);
        g_error_free(walk.fault);
    } else {
        conclude(verdict, grade);
    }
}
