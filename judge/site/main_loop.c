#include "site/main_loop.h"

#include "base/terminal.h"
#include "site/clock.h"
#include "site/contest_lifecycle.h"

#include <semaphore.h>
#include <signal.h>

enum { TICK_US = 100 * 1000, TICKS_PER_SWEEP = 600 };

static sem_t stop_signals;

static void on_signal(int signal G_GNUC_UNUSED)
{
    sem_post(&stop_signals);
}

void main_loop_catch_signals(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sem_init(&stop_signals, 0, 0);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

/*
 * False as soon as there is a signal. The same signal may kill a running submission, so the contest
 * must be stopped before that run's verdict is recorded.
 */
static bool sleep_one_tick(void)
{
    gint64 until_us = g_get_monotonic_time() + TICK_US;
    struct timespec until = {until_us / G_USEC_PER_SEC, until_us % G_USEC_PER_SEC * 1000};
    return sem_clockwait(&stop_signals, CLOCK_MONOTONIC, &until) != 0;
}

static bool is_judging(ContestState *state)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&state->lock);
    for (size_t index = 0; index < state->submissions->len; index++) {
        const ContestSubmission *submission = state->submissions->pdata[index];
        if (submission->is_running) {
            return true;
        }
    }
    return false;
}

void main_loop_run(ContestState *state)
{
    for (unsigned tick = 0; sleep_one_tick(); tick++) {
        g_mutex_lock(&state->lock);
        clock_tick(state);
        if (tick % TICKS_PER_SWEEP == 0) {
            rate_limit_sweep(state->rate_limits);
        }
        g_mutex_unlock(&state->lock);
    }
    contest_lifecycle_stop(state);
    if (is_judging(state)) {
        terminal_message("note", "waiting for runs that will be judged again at the next start; "
                                 "a second Ctrl-C loses nothing");
    }
}
