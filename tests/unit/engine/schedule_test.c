#include "engine/schedule.h"

#include "engine/verdict.h"

#include <criterion/criterion.h>

TestSuite(schedule, .timeout = 30);

/*
 * A test's name is a letter for its suite, its index, and what the program does on it: + passes,
 * W fails, R crashes, ? ends the run without a word, and ! makes the judge fail.
 */
static Problem *new_problem(const char *tests)
{
    Problem *problem = problem_new("p", ".");
    g_auto(GStrv) words = g_strsplit(tests, " ", -1);
    for (size_t index = 0; words[index]; index++) {
        g_autofree char *name = g_strdup_printf("%c%zu%c", words[index][0], index, words[index][1]);
        Test *test = test_new(name);
        problem_add_test(problem, problem->root, test);
        test->original = test;
        test->after_failure = g_strv_length(words);
    }
    return problem;
}

/* The runs that were started. Each test case is a process of its own. */
static GMutex started_lock;
static GPtrArray *started;

static bool is_same_suite(const Test *one, const Test *other)
{
    return one->name[0] == other->name[0];
}

static void report(const Run *run, const char *name, VerdictCode code, const char *detail)
{
    TestResult result = {.outcome = {.code = code, .detail = g_strdup(detail)}};
    run_report(run, name, &result);
}

/* Each outcome's detail lists the tests of its run, so any change in how they are divided shows. */
static bool run_suite(const Run *run, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t index = 0; index < run->count; index++) {
        g_string_append(names, run->results[index].test->name);
    }
    g_mutex_lock(&started_lock);
    g_ptr_array_add(started, g_strdup(names->str));
    g_mutex_unlock(&started_lock);
    g_usleep(g_str_hash(names->str) % 500);

    report(run, "no such test", VERDICT_AC, "forged");
    for (size_t index = 0; index < run->count; index++) {
        const char *name = run->results[index].test->name;
        char action = name[strlen(name) - 1];
        if (action == '!') {
            return error_system(error, "the box was lost");
        }
        if (action == '?') {
            return true;
        }
        if (action == 'R') {
            report(run, name, VERDICT_RTE, names->str);
            return true;
        }
        report(run, name, action == '+' ? VERDICT_AC : VERDICT_WA, names->str);
        report(run, name, VERDICT_AC, "forged");
    }
    return true;
}

static const Runner SUITE_RUNNER = {.shares_run = is_same_suite, .run = run_suite};

typedef struct {
    TimedRun timed;
    LookAhead look_ahead;
    GString *summary;
} ScheduledJob;

static void summarise(GString *summary, const Test *test, const Outcome *outcome)
{
    g_string_append_printf(summary, "%s %s (%s)\n", test->name, verdict_code_name(outcome->code),
                           outcome->detail ?: outcome->judge_message);
}

static bool demand_tests(WorkerBoxes *boxes, size_t step G_GNUC_UNUSED, void *context,
                         GError **error G_GNUC_UNUSED)
{
    ScheduledJob *job = context;
    const Problem *problem = job->timed.setup.problem;
    g_autoptr(Verdict) verdict = verdict_new(problem, "s");
    g_array_set_size(verdict->outcomes, problem->tests->len);
    g_autoptr(Schedule) schedule = schedule_new(&job->timed, job->look_ahead, verdict->outcomes);
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (job->look_ahead != LOOK_AHEAD_SAMPLES || test->is_sample) {
            summarise(job->summary, test, schedule_demand(schedule, boxes, test));
        }
    }
    return true;
}

/* As a trial run does, with no schedule. */
static bool run_in_order(WorkerBoxes *boxes, size_t step G_GNUC_UNUSED, void *context,
                         GError **error G_GNUC_UNUSED)
{
    ScheduledJob *job = context;
    g_autoptr(GArray) results = run_results_new(job->timed.setup.problem->tests);
    for (size_t index = 0; index < results->len; index++) {
        TestResult *result = &g_array_index(results, TestResult, index);
        timed_run_first(&job->timed, boxes, result, results->len - index);
        summarise(job->summary, result->test, &result->outcome);
    }
    return true;
}

/* A line for each outcome. No box is ever started. */
static char *judge(const Problem *problem, PoolStep *step, LookAhead look_ahead, unsigned workers)
{
    g_clear_pointer(&started, g_ptr_array_unref);
    started = g_ptr_array_new_with_free_func(g_free);
    Engine engine = {.pool = pool_new(NULL, worker_boxes_new(NULL), workers)};
    memory_quota_init(&engine.memory_quota, 1);
    Program program = {0};
    ScheduledJob job = {
        .timed = {.engine = &engine,
                  .setup = {.problem = problem, .program = &program, .runner = &SUITE_RUNNER}},
        .look_ahead = look_ahead,
        .summary = g_string_new(NULL),
    };
    pool_for_each(engine.pool, 1, step, &job, NULL);
    pool_free(engine.pool);
    memory_quota_clear(&engine.memory_quota);
    return g_string_free(job.summary, FALSE);
}

Test(schedule, one_run_fills_its_tests_and_a_crash_costs_one)
{
    g_autoptr(Problem) problem = new_problem("a+ b+ aR aW bW a+");
    PoolStep *const steps[] = {demand_tests, run_in_order};
    for (size_t index = 0; index < G_N_ELEMENTS(steps); index++) {
        g_autofree char *summary = judge(problem, steps[index], LOOK_AHEAD_ALL, 1);
        cr_expect_str_eq(summary, "a0+ AC (a0+a2Ra3Wa5+)\n"
                                  "b1+ AC (b1+b4W)\n"
                                  "a2R RTE (a0+a2Ra3Wa5+)\n"
                                  "a3W WA (a3Wa5+)\n"
                                  "b4W WA (b1+b4W)\n"
                                  "a5+ AC (a3Wa5+)\n");
        cr_expect_eq(started->len, 3);
    }
}

/* More than a few, or the other workers would hold back. */
static Problem *new_random_problem(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) tests = g_string_new("a+");
    for (size_t index = 0; index < 40; index++) {
        char suite = "abcdef"[g_rand_int_range(random, 0, 6)];
        g_string_append_printf(tests, " %c%c", suite, "++++++WR"[g_rand_int_range(random, 0, 8)]);
    }
    return new_problem(tests->str);
}

Test(schedule, more_workers_change_no_outcome_and_start_no_run_twice)
{
    for (guint32 seed = 0; seed < 10; seed++) {
        g_autoptr(Problem) problem = new_random_problem(seed);
        g_autofree char *alone = judge(problem, demand_tests, LOOK_AHEAD_ALL, 1);
        guint runs = started->len;
        g_autofree char *shared = judge(problem, demand_tests, LOOK_AHEAD_ALL, 4);
        cr_expect_str_eq(shared, alone, "seed %u", seed);
        cr_expect_eq(started->len, runs, "seed %u", seed);

        /* Here a failure cancels runs, whose tests are then demanded all the same. */
        g_autofree char *cancelled = judge(problem, demand_tests, LOOK_AHEAD_LIKELY, 4);
        cr_expect_str_eq(cancelled, alone, "seed %u", seed);
    }
}

Test(schedule, a_run_for_the_samples_has_no_secret_test)
{
    g_autoptr(Problem) problem = new_problem("a+ a+ aW");
    problem_test(problem, 0)->is_sample = true;
    problem_test(problem, 2)->is_sample = true;
    g_autofree char *summary = judge(problem, demand_tests, LOOK_AHEAD_SAMPLES, 2);
    cr_expect_str_eq(summary, "a0+ AC (a0+a2W)\na2W WA (a0+a2W)\n");
}

Test(schedule, a_repeated_test_is_run_once)
{
    g_autoptr(Problem) problem = new_problem("aW a+ aW");
    problem_test(problem, 2)->original = problem_test(problem, 0);
    g_autofree char *summary = judge(problem, demand_tests, LOOK_AHEAD_ALL, 2);
    cr_expect_str_eq(summary, "a0W WA (a0Wa1+)\na1+ AC (a0Wa1+)\na2W WA (a0Wa1+)\n");
}

Test(schedule, a_run_that_fails_or_reports_nothing_is_a_judge_error)
{
    g_autoptr(Problem) problem = new_problem("a+ a! b+ b? c+");
    g_autofree char *summary = judge(problem, demand_tests, LOOK_AHEAD_ALL, 2);
    cr_expect_str_eq(summary, "a0+ JE (the box was lost)\n"
                              "a1! JE (the box was lost)\n"
                              "b2+ AC (b2+b3?)\n"
                              "b3? JE (the run gave no result for any of its tests)\n"
                              "c4+ AC (c4+)\n");
}
