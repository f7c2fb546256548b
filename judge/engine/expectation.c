#include "engine/expectation.h"

/* Packages give their scores rounded. */
#define SCORE_TOLERANCE 0.006

static Results results_of(VerdictCode code)
{
    static const Results BY_CODE[] = {
        [VERDICT_AC] = RESULT_AC,
        [VERDICT_WA] = RESULT_WA,
        [VERDICT_OLE] = RESULT_WA | RESULT_RTE,
        [VERDICT_TLE] = RESULT_TLE,
        [VERDICT_MLE] = RESULT_RTE,
        [VERDICT_RTE] = RESULT_RTE,
        [VERDICT_SV] = RESULT_RTE,
        [VERDICT_CE] = RESULT_CE,
        [VERDICT_NOT_RUN] = 0,
    };
    return BY_CODE[code];
}

static char *name_results(Results results)
{
    static const char *const NAMES[] = {"AC", "WA", "TLE", "RTE", "CE"};
    GString *names = g_string_new(NULL);
    for (size_t bit = 0; bit < G_N_ELEMENTS(NAMES); bit++) {
        if (results & (1 << bit)) {
            g_string_append_printf(names, "%s%s", names->len ? " or " : "", NAMES[bit]);
        }
    }
    return g_string_free(names, FALSE);
}

static const TestVerdict *test_at(const Verdict *verdict, size_t index)
{
    return &g_array_index(verdict->tests, TestVerdict, index);
}

static char *check_tests(const Expectation *expectation, const Verdict *verdict)
{
    Results seen = 0;
    bool has_message = !expectation->message;
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *test = test_at(verdict, index);
        const Outcome *outcome = test->outcome;
        if (!expectation_covers(expectation, test->test->name)) {
            continue;
        }
        if (!(results_of(outcome->code) & expectation->permitted)) {
            g_autofree char *permitted = name_results(expectation->permitted);
            return g_strdup_printf("got %s on %s, where only %s is permitted",
                                   verdict_code_name(outcome->code), test->test->name, permitted);
        }
        seen |= results_of(outcome->code);
        has_message = has_message || strstr(outcome->judge_message ?: "", expectation->message);
    }
    if (!(seen & expectation->required) && expectation->required != RESULT_ANY) {
        g_autofree char *required = name_results(expectation->required);
        return g_strdup_printf("no test%s%s got %s", expectation->scope ? " in " : "",
                               expectation->scope ?: "", required);
    }
    if (!has_message) {
        return g_strdup_printf("no judge's message has \"%s\"", expectation->message);
    }
    return NULL;
}

static char *check_verdict(const Expectation *expectation, const Verdict *verdict)
{
    if (results_of(verdict->code) & expectation->overall) {
        return NULL;
    }
    g_autofree char *mismatch = NULL;
    if (expectation->permitted && verdict->code != VERDICT_CE) {
        mismatch = check_tests(expectation, verdict);
    } else {
        mismatch = g_strdup("did not compile");
    }
    if (mismatch && expectation->overall) {
        g_autofree char *overall = name_results(expectation->overall);
        return g_strdup_printf("got %s, not %s", verdict_code_name(verdict->code), overall);
    }
    return g_steal_pointer(&mismatch);
}

static char *check_score(const Expectation *expectation, const char *name, double score)
{
    if (score >= expectation->least_score - SCORE_TOLERANCE &&
        score <= expectation->most_score + SCORE_TOLERANCE) {
        return NULL;
    }
    g_autofree char *wanted =
        expectation->least_score == expectation->most_score
            ? g_strdup_printf("%.10g", expectation->least_score)
            : g_strdup_printf("%.10g to %.10g", expectation->least_score, expectation->most_score);
    return g_strdup_printf("scored %.10g%s%s, not %s", score, name ? " in " : "", name ?: "",
                           wanted);
}

static bool has_best_score(const Verdict *verdict)
{
    const Problem *problem = verdict->problem;
    return verdict->code == VERDICT_AC && problem->is_scored &&
           fabs(verdict->score - problem->best_score) < 1e-9;
}

/* Checks the whole score, or those of the outermost groups that the scope names. */
static char *check_scores(const Expectation *expectation, const Verdict *verdict)
{
    if (expectation->not_best && has_best_score(verdict)) {
        return g_strdup("got the best possible score, not a partial one");
    }
    if (!expectation->scope || expectation_covers(expectation, "secret")) {
        return check_score(expectation, NULL, verdict->score);
    }
    char *mismatch = NULL;
    for (size_t index = 0; index < verdict->groups->len && !mismatch; index++) {
        const GroupVerdict *graded = &g_array_index(verdict->groups, GroupVerdict, index);
        if (expectation_covers(expectation, graded->group->name) &&
            !expectation_covers(expectation, graded->group->parent->name)) {
            mismatch = check_score(expectation, graded->group->name, graded->score);
        }
    }
    return mismatch;
}

static bool constrains_verdict(const Expectation *expectation)
{
    return expectation->overall || expectation->message || expectation->permitted != RESULT_ANY ||
           expectation->required != RESULT_ANY;
}

char *expectation_check(const Example *example, const Verdict *verdict)
{
    if (verdict_is_undecided(verdict)) {
        return g_strdup(verdict->refusal ?: "could not be judged");
    }
    char *mismatch = NULL;
    for (size_t index = 0; index < example->expectations->len && !mismatch; index++) {
        const Expectation *expectation = example->expectations->pdata[index];
        if (constrains_verdict(expectation)) {
            mismatch = check_verdict(expectation, verdict);
        }
        if (!mismatch) {
            mismatch = check_scores(expectation, verdict);
        }
    }
    return mismatch;
}

bool expectation_needs_more(const Example *example, const Verdict *verdict)
{
    if (verdict->tests->len == 0 || verdict->tests->len == verdict->problem->tests->len ||
        verdict->code == VERDICT_JE) {
        return false;
    }
    bool tests_may_decide = false;
    for (size_t index = 0; index < example->expectations->len; index++) {
        const Expectation *expectation = example->expectations->pdata[index];
        tests_may_decide = tests_may_decide || (expectation->permitted & RESULT_FAILURE);
    }
    g_autofree char *mismatch = expectation_check(example, verdict);
    return example_needs_all_tests(example) || (mismatch && tests_may_decide);
}

static bool bounds_time_limit(const Expectation *expectation, bool above)
{
    return above ? expectation->bounds_limit_above : expectation->bounds_limit_below;
}

bool expectation_bounds(const Example *example, bool above)
{
    for (size_t index = 0; index < example->expectations->len; index++) {
        if (bounds_time_limit(example->expectations->pdata[index], above)) {
            return true;
        }
    }
    return false;
}

/* NAN if it covers no test that was run. */
static double find_slowest_ms(const Expectation *expectation, const Verdict *verdict)
{
    double slowest_ms = NAN;
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *test = test_at(verdict, index);
        if (expectation_covers(expectation, test->test->name)) {
            bool was_idle = test->outcome->stop == STOP_WALL;
            slowest_ms = fmax(slowest_ms, was_idle ? INFINITY : test->outcome->cpu_ms);
        }
    }
    return slowest_ms;
}

double expectation_bound_ms(const Example *example, const Verdict *verdict, bool above)
{
    double bound_ms = NAN;
    for (size_t rule = 0; rule < example->expectations->len; rule++) {
        const Expectation *expectation = example->expectations->pdata[rule];
        if (bounds_time_limit(expectation, above)) {
            double slowest_ms = find_slowest_ms(expectation, verdict);
            bound_ms = above ? fmin(bound_ms, slowest_ms) : fmax(bound_ms, slowest_ms);
        }
    }
    return bound_ms / verdict_time_factor(verdict);
}
