#include "engine/schedule.h"

/* So many tests, if tiny, are over within this time. */
enum { FEW_TESTS = 20, HELPER_DELAY_US = 25 * 1000 };

typedef enum {
    TEST_WAITING,
    TEST_RUNNING,
    TEST_DONE,
} TestState;

/* A run that a worker has claimed. Its tests may repeat earlier ones. */
typedef struct {
    WorkerBoxes *boxes;
    GArray *results;      /* of TestResult, in judging order */
    GPtrArray *originals; /* of Test: theirs, for other workers to read while it runs */
    size_t first_index;   /* the tests that it was started for lie between these two */
    size_t last_index;
    bool is_cancelled;
} ActiveRun;

struct Schedule {
    const TimedRun *timed;
    LookAhead look_ahead;
    GArray *outcomes;
    PoolOffer offer;
    gint64 start_us;

    GMutex lock;
    GCond finished;
    GCond closing;
    TestState *states;      /* by the index of the original test */
    size_t next;            /* the first test that nobody has looked at */
    size_t demanded;        /* the test that the owner wants now */
    size_t uncounted_first; /* the tests that cannot count after a TLE, if the margin is measured */
    size_t uncounted_end;
    GList *active_runs; /* of ActiveRun */
};

static const Test *test_at(const Schedule *schedule, size_t index)
{
    return problem_test(schedule->timed->setup.problem, index);
}

static Outcome *outcome_of(const Schedule *schedule, const Test *test)
{
    return &g_array_index(schedule->outcomes, Outcome, test->original->index);
}

static TestState *state_of(const Schedule *schedule, const Test *test)
{
    return &schedule->states[test->original->index];
}

static TestResult *result_at(const ActiveRun *run, size_t index)
{
    return &g_array_index(run->results, TestResult, index);
}

static bool may_be_demanded(const Schedule *schedule, const Test *test)
{
    return schedule->look_ahead != LOOK_AHEAD_SAMPLES || test->is_sample;
}

static void cancel(ActiveRun *run)
{
    run->is_cancelled = true;
    worker_boxes_set_cancelled(run->boxes, true);
}

/* Cancels the runs that serve only the tests from `first` up to `end`, and starts no others. */
static void skip_tests(Schedule *schedule, size_t first, size_t end)
{
    const Test *demanded = test_at(schedule, schedule->demanded)->original;
    for (const GList *item = schedule->active_runs; item; item = item->next) {
        ActiveRun *run = item->data;
        if (run->first_index < first || run->last_index >= end) {
            continue;
        }
        /* The owner may be waiting for a test that repeats one of them. */
        if (!g_ptr_array_find(run->originals, demanded, NULL)) {
            cancel(run);
        }
    }
    schedule->next = MAX(schedule->next, end);
}

/* A test that is skipped here is still run if it is demanded after all. */
static void skip_after_failure(Schedule *schedule, const Test *test)
{
    VerdictCode code = outcome_of(schedule, test)->code;
    if (code != VERDICT_AC && schedule->look_ahead == LOOK_AHEAD_LIKELY) {
        skip_tests(schedule, test->index + 1, test->after_failure);
    }
    if (code == VERDICT_TLE && schedule->timed->margin > 0 &&
        test->after_failure > schedule->uncounted_end) {
        schedule->uncounted_first = test->index + 1;
        schedule->uncounted_end = test->after_failure;
    }
}

static void claim_test(Schedule *schedule, ActiveRun *run, const Test *test)
{
    TestResult result = {.test = test};
    g_array_append_val(run->results, result);
    g_ptr_array_add(run->originals, (void *)test->original);
    run->first_index = MIN(run->first_index, test->index);
    run->last_index = MAX(run->last_index, test->index);
    *state_of(schedule, test) = TEST_RUNNING;
}

/* Claims `test`, which is waiting, and the other waiting tests that share its run. */
static void claim_run(Schedule *schedule, ActiveRun *run, const Test *test)
{
    const RunSetup *setup = &schedule->timed->setup;
    run->first_index = test->index;
    run->last_index = test->index;
    if (!runner_judges_many(setup, test)) {
        claim_test(schedule, run, test);
        return;
    }
    for (size_t index = 0; index < schedule->outcomes->len; index++) {
        const Test *other = test_at(schedule, index);
        if (*state_of(schedule, other) != TEST_WAITING || !may_be_demanded(schedule, other)) {
            continue;
        }
        if (other->original == test->original ||
            runner_shares_run(setup, test->original, other->original)) {
            claim_test(schedule, run, other);
        }
    }
}

static bool cannot_count(const Schedule *schedule, const ActiveRun *run)
{
    if (run->first_index < schedule->uncounted_first ||
        run->last_index >= schedule->uncounted_end) {
        return false;
    }
    /* A repeat may count in another group. */
    for (size_t index = 0; index < run->results->len; index++) {
        if (result_at(run, index)->test->is_repeated) {
            return false;
        }
    }
    return true;
}

/* The tests that get no outcome wait for another run. */
static void store_results(Schedule *schedule, const ActiveRun *run)
{
    for (size_t index = 0; index < run->results->len; index++) {
        TestResult *result = result_at(run, index);
        const Test *test = result->test;
        if (result->is_reported && !run->is_cancelled) {
            *state_of(schedule, test) = TEST_DONE;
            *outcome_of(schedule, test) = result->outcome;
            result->outcome = (Outcome){0};
            skip_after_failure(schedule, test);
        } else {
            *state_of(schedule, test) = TEST_WAITING;
        }
        test_result_clear(result);
    }
}

/* Makes the next run that `test` is part of. Called and returns with the lock held. */
static void run_test(Schedule *schedule, WorkerBoxes *boxes, const Test *test)
{
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(TestResult));
    g_autoptr(GPtrArray) originals = g_ptr_array_new();
    ActiveRun run = {.boxes = boxes, .results = results, .originals = originals};
    claim_run(schedule, &run, test);
    TimedRun timed = *schedule->timed;
    timed.stops_at_limit |= cannot_count(schedule, &run);
    schedule->active_runs = g_list_prepend(schedule->active_runs, &run);
    g_mutex_unlock(&schedule->lock);

    timed_run_once(&timed, boxes, result_at(&run, 0), results->len);

    g_mutex_lock(&schedule->lock);
    schedule->active_runs = g_list_remove(schedule->active_runs, &run);
    worker_boxes_set_cancelled(boxes, false);
    store_results(schedule, &run);
    g_cond_signal(&schedule->finished);
}

static const Test *take_next(Schedule *schedule)
{
    while (schedule->next < schedule->outcomes->len) {
        const Test *test = test_at(schedule, schedule->next++);
        TestState state = *state_of(schedule, test);
        if (state == TEST_DONE) {
            skip_after_failure(schedule, test);
        }
        if (state == TEST_WAITING && may_be_demanded(schedule, test)) {
            return test;
        }
    }
    return NULL;
}

/* Starting another box takes as long as several tiny tests, so the owner may be faster alone. */
static void delay_start(Schedule *schedule)
{
    size_t count = schedule->outcomes->len;
    if (count > FEW_TESTS) {
        return;
    }
    gint64 end_us = schedule->start_us + HELPER_DELAY_US;
    while (schedule->next < count) {
        if (!g_cond_wait_until(&schedule->closing, &schedule->lock, end_us)) {
            return;
        }
    }
}

static void help(WorkerBoxes *boxes, void *data)
{
    Schedule *schedule = data;
    g_mutex_lock(&schedule->lock);
    if (!box_is_up(worker_boxes_submission_box(boxes, &schedule->timed->setup.limits))) {
        delay_start(schedule);
    }
    for (const Test *test = take_next(schedule); test; test = take_next(schedule)) {
        run_test(schedule, boxes, test);
    }
    g_mutex_unlock(&schedule->lock);
}

Schedule *schedule_new(const TimedRun *timed, LookAhead look_ahead, GArray *outcomes)
{
    Schedule *schedule = g_new0(Schedule, 1);
    schedule->timed = timed;
    schedule->look_ahead = look_ahead;
    schedule->outcomes = outcomes;
    schedule->offer = (PoolOffer){.task = help, .data = schedule};
    schedule->start_us = g_get_monotonic_time();
    schedule->states = g_new0(TestState, outcomes->len);
    schedule->next = 1; /* the owner is about to take the first */
    g_mutex_init(&schedule->lock);
    g_cond_init(&schedule->finished);
    g_cond_init(&schedule->closing);
    pool_offer(timed->engine->pool, &schedule->offer);
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_mutex_lock(&schedule->lock);
    schedule->next = schedule->outcomes->len;
    g_cond_broadcast(&schedule->closing);
    for (const GList *item = schedule->active_runs; item; item = item->next) {
        cancel(item->data);
    }
    g_mutex_unlock(&schedule->lock);
    pool_withdraw(schedule->timed->engine->pool, &schedule->offer);
    g_mutex_clear(&schedule->lock);
    g_cond_clear(&schedule->finished);
    g_cond_clear(&schedule->closing);
    g_free(schedule->states);
    g_free(schedule);
}

const Outcome *schedule_demand(Schedule *schedule, WorkerBoxes *boxes, const Test *test)
{
    g_mutex_lock(&schedule->lock);
    schedule->demanded = test->index;
    skip_tests(schedule, 0, test->index);
    const TestState *state = state_of(schedule, test);
    while (*state != TEST_DONE) {
        const Test *work = *state == TEST_WAITING ? test : take_next(schedule);
        if (work) {
            run_test(schedule, boxes, work);
        } else {
            g_cond_wait(&schedule->finished, &schedule->lock);
        }
    }
    g_mutex_unlock(&schedule->lock);
    return outcome_of(schedule, test);
}
