#include "engine/runner/trial.h"

/*
 * A program that ends within this multiple of the time limit might have met the limit on a quiet
 * machine, so it is run again alone. Company on the other half of a core can halve its speed.
 */
#define BORDERLINE_IN_COMPANY 2.0
#define BORDERLINE_ALONE 1.2

static void run_at_gate(MemoryQuota *gate, guint64 room_kib, const Attempt *attempt,
                        WorkerBoxes *boxes, Outcome *outcome)
{
    g_autoptr(GError) error = NULL;
    outcome_clear(outcome);
    *outcome = (Outcome){0};
    memory_quota_reserve(gate, room_kib);
    bool judged = attempt_run(attempt, boxes, outcome, &error);
    memory_quota_release(gate, room_kib);
    if (!judged) {
        outcome_clear(outcome);
        *outcome = (Outcome){.code = VERDICT_JE, .exit_code = -1};
        outcome->judge_message = problem_show(attempt->problem, error->message);
    }
}

void trial_judge(const Trial *trial, WorkerBoxes *boxes, const Test *test, bool hurried,
                 Outcome *outcome)
{
    Engine *engine = trial->engine;
    hurried = hurried || trial->hurried;
    double borderline = pool_size(engine->pool) > 1 ? BORDERLINE_IN_COMPANY : BORDERLINE_ALONE;
    Attempt attempt = {
        .problem = trial->problem,
        .test = test,
        .program = trial->program,
        .limits = trial->limits,
        .allowance = hurried ? 1 : fmax(borderline, trial->margin),
        .output = trial->output,
        .errors = trial->errors,
        .unchecked = trial->unchecked,
    };
    run_at_gate(&engine->gate, trial->limits.memory_kib, &attempt, boxes, outcome);
    bool is_borderline = outcome->code == VERDICT_TLE && outcome->stop != STOP_CPU &&
                         outcome->stop != STOP_WALL &&
                         outcome->cpu_ms * 1000 <= trial->limits.cpu_us * borderline;
    if ((is_borderline && !hurried) || outcome->stop == STOP_STARVED) {
        attempt.allowance = fmax(1, trial->margin);
        run_at_gate(&engine->gate, MEMORY_QUOTA_ALONE, &attempt, boxes, outcome);
    }
}
