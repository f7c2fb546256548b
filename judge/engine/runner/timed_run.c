#include "engine/runner/timed_run.h"

/*
 * A program that ends within this multiple of the time limit might have met the limit on a quiet
 * machine, so it is run again alone. Another run on the other half of a core can halve its speed.
 */
#define BORDERLINE_WITH_OTHER_WORKERS 2.0
#define BORDERLINE_WITH_ONE_WORKER 1.2

static void run_within_quota(Engine *engine, guint64 memory_kib, const Run *run)
{
    memory_quota_reserve(&engine->memory_quota, memory_kib);
    runner_run(run);
    memory_quota_release(&engine->memory_quota, memory_kib);
}

static bool needs_run_alone(const TimedRun *timed, const Outcome *outcome, double borderline)
{
    if (outcome->stop == STOP_STARVED) {
        return true;
    }
    if (timed->stops_at_limit || outcome->code != VERDICT_TLE) {
        return false;
    }
    bool was_stopped = outcome->stop == STOP_CPU || outcome->stop == STOP_WALL;
    return !was_stopped && outcome->cpu_ms * 1000 <= timed->setup.limits.cpu_us * borderline;
}

void timed_run_once(const TimedRun *timed, WorkerBoxes *boxes, TestResult *results, size_t count)
{
    Engine *engine = timed->engine;
    double borderline =
        pool_size(engine->pool) > 1 ? BORDERLINE_WITH_OTHER_WORKERS : BORDERLINE_WITH_ONE_WORKER;
    Run run = {
        .setup = &timed->setup,
        .boxes = boxes,
        .time_factor = timed->stops_at_limit ? 1 : fmax(borderline, timed->margin),
        .results = results,
        .count = count,
    };
    run_within_quota(engine, timed->setup.limits.memory_kib, &run);

    bool is_in_doubt = false;
    for (size_t index = 0; index < count; index++) {
        is_in_doubt |= needs_run_alone(timed, &results[index].outcome, borderline);
    }
    if (!is_in_doubt) {
        return;
    }
    /* All the tests are run again, since one may depend on what those before it left behind. */
    for (size_t index = 0; index < count; index++) {
        test_result_clear(&results[index]);
    }
    run.time_factor = fmax(1, timed->margin);
    run_within_quota(engine, MEMORY_QUOTA_ALONE, &run);
}

static bool joins_first(const TimedRun *timed, const TestResult *results, size_t index)
{
    if (results[index].is_reported) {
        return false;
    }
    return index == 0 || runner_shares_run(&timed->setup, results[0].test, results[index].test);
}

void timed_run_first(const TimedRun *timed, WorkerBoxes *boxes, TestResult *results, size_t count)
{
    size_t candidates = runner_judges_many(&timed->setup, results[0].test) ? count : 1;
    g_autofree TestResult *joined = g_new(TestResult, candidates);
    g_autofree size_t *indexes = g_new(size_t, candidates);
    while (!results[0].is_reported) {
        size_t joined_count = 0;
        for (size_t index = 0; index < candidates; index++) {
            if (joins_first(timed, results, index)) {
                indexes[joined_count] = index;
                joined[joined_count++] = results[index];
            }
        }
        timed_run_once(timed, boxes, joined, joined_count);
        for (size_t place = 0; place < joined_count; place++) {
            results[indexes[place]] = joined[place];
        }
    }
}
