#include "engine/schedule.h"

/* So many tests, if tiny, are over within this time. */
enum { FEW_TESTS = 20, HEAD_START_US = 25 * 1000 };

typedef enum {
    STATE_IDLE,
    STATE_RUNNING,
    STATE_DONE,
} State;

typedef struct {
    WorkerBoxes *boxes;
    size_t index; /* of the test it was started for, which may repeat an earlier one */
    bool cancelled;
} Running;

struct Schedule {
    const Trial *trial;
    LookAhead look_ahead;
    GArray *outcomes;
    PoolOffer offer;
    gint64 start_us;

    GMutex lock;
    GCond finished;
    GCond closing;
    State *states;      /* by the index of the original test */
    size_t next;        /* the first test that nobody has looked at */
    size_t demanded;    /* the test that the owner wants now */
    size_t hurry_first; /* the tests that a TLE has made moot, when the margin is being measured */
    size_t hurry_end;
    GList *running; /* of Running */
};

static const Test *test_at(const Schedule *schedule, size_t index)
{
    return problem_test(schedule->trial->problem, index);
}

static Outcome *outcome_of(const Schedule *schedule, const Test *test)
{
    return &g_array_index(schedule->outcomes, Outcome, test->original->index);
}

static void cancel(Running *running)
{
    running->cancelled = true;
    worker_boxes_set_cancelled(running->boxes, true);
}

/* Calls off the tests from `first` up to `end`. Any that is wanted after all is run again. */
static void pass_over(Schedule *schedule, size_t first, size_t end)
{
    const Test *wanted = test_at(schedule, schedule->demanded)->original;
    for (const GList *item = schedule->running; item; item = item->next) {
        Running *running = item->data;
        if (running->index >= first && running->index < end &&
            test_at(schedule, running->index)->original != wanted) {
            cancel(running);
        }
    }
    schedule->next = MAX(schedule->next, end);
}

static void note_outcome(Schedule *schedule, const Test *test)
{
    VerdictCode code = outcome_of(schedule, test)->code;
    if (code != VERDICT_AC && schedule->look_ahead == LOOK_AHEAD_LIKELY) {
        pass_over(schedule, test->index + 1, test->after_failure);
    }
    if (code == VERDICT_TLE && schedule->trial->margin > 0 &&
        test->after_failure > schedule->hurry_end) {
        schedule->hurry_first = test->index + 1;
        schedule->hurry_end = test->after_failure;
    }
}

/* Called and returns with the lock held. */
static void run(Schedule *schedule, WorkerBoxes *boxes, const Test *test)
{
    Running running = {boxes, test->index, false};
    bool hurried = test->index >= schedule->hurry_first && test->index < schedule->hurry_end &&
                   !test->is_repeated;
    State *state = &schedule->states[test->original->index];
    *state = STATE_RUNNING;
    schedule->running = g_list_prepend(schedule->running, &running);
    g_mutex_unlock(&schedule->lock);

    Outcome outcome = {0};
    trial_judge(schedule->trial, boxes, test, hurried, &outcome);

    g_mutex_lock(&schedule->lock);
    schedule->running = g_list_remove(schedule->running, &running);
    worker_boxes_set_cancelled(boxes, false);
    *state = running.cancelled ? STATE_IDLE : STATE_DONE;
    if (!running.cancelled) {
        *outcome_of(schedule, test) = outcome;
        note_outcome(schedule, test);
    } else {
        outcome_clear(&outcome);
    }
    g_cond_signal(&schedule->finished);
}

static const Test *take_next(Schedule *schedule)
{
    while (schedule->next < schedule->outcomes->len) {
        const Test *test = test_at(schedule, schedule->next++);
        State state = schedule->states[test->original->index];
        if (state == STATE_DONE) {
            note_outcome(schedule, test);
        }
        if (state == STATE_IDLE &&
            (schedule->look_ahead != LOOK_AHEAD_SAMPLES || test->is_sample)) {
            return test;
        }
    }
    return NULL;
}

/* Starting another box takes as long as several tiny tests, and would only hold a few up. */
static void give_head_start(Schedule *schedule)
{
    gint64 end_us = schedule->start_us + HEAD_START_US;
    size_t count = schedule->outcomes->len;
    while (count <= FEW_TESTS && schedule->next < count &&
           g_cond_wait_until(&schedule->closing, &schedule->lock, end_us)) {
    }
}

static void help(WorkerBoxes *boxes, void *data)
{
    Schedule *schedule = data;
    g_mutex_lock(&schedule->lock);
    if (!box_is_up(worker_boxes_submission_box(boxes, &schedule->trial->limits))) {
        give_head_start(schedule);
    }
    for (const Test *test = take_next(schedule); test; test = take_next(schedule)) {
        run(schedule, boxes, test);
    }
    g_mutex_unlock(&schedule->lock);
}

Schedule *schedule_new(const Trial *trial, LookAhead look_ahead, GArray *outcomes)
{
    Schedule *schedule = g_new0(Schedule, 1);
    schedule->trial = trial;
    schedule->look_ahead = look_ahead;
    schedule->outcomes = outcomes;
    schedule->offer = (PoolOffer){.task = help, .data = schedule};
    schedule->start_us = g_get_monotonic_time();
    schedule->states = g_new0(State, outcomes->len);
    schedule->next = 1; /* the owner is about to take the first */
    g_mutex_init(&schedule->lock);
    g_cond_init(&schedule->finished);
    g_cond_init(&schedule->closing);
    pool_offer(trial->engine->pool, &schedule->offer);
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_mutex_lock(&schedule->lock);
    schedule->next = schedule->outcomes->len;
    g_cond_broadcast(&schedule->closing);
    for (const GList *item = schedule->running; item; item = item->next) {
        cancel(item->data);
    }
    g_mutex_unlock(&schedule->lock);
    pool_withdraw(schedule->trial->engine->pool, &schedule->offer);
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
    pass_over(schedule, 0, test->index);
    const State *state = &schedule->states[test->original->index];
    while (*state != STATE_DONE) {
        const Test *work = *state == STATE_IDLE ? test : take_next(schedule);
        if (work) {
            run(schedule, boxes, work);
        } else {
            g_cond_wait(&schedule->finished, &schedule->lock);
        }
    }
    g_mutex_unlock(&schedule->lock);
    return outcome_of(schedule, test);
}
