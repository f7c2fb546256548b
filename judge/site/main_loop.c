#include "site/main_loop.h"

#include "base/terminal.h"
#include "site/backup/maintenance.h"
#include "site/judging_queue.h"
#include "site/site_lifecycle.h"

#include <semaphore.h>
#include <signal.h>

enum { TICK_US = G_USEC_PER_SEC / 4, TICKS_PER_SWEEP = 240 };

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
 * False as soon as there is a signal. The same signal may kill a running submission, so the site
 * must be stopped before that run's verdict is recorded.
 */
static bool wait_for_next_tick(void)
{
    gint64 until_us = g_get_monotonic_time() + TICK_US;
    struct timespec until = {until_us / G_USEC_PER_SEC, until_us % G_USEC_PER_SEC * 1000};
    return sem_clockwait(&stop_signals, CLOCK_MONOTONIC, &until) != 0;
}

static MainLoopEnd wait_for_end(Site *site)
{
    for (unsigned ticks = 1; wait_for_next_tick(); ticks++) {
        if (maintenance_has_begun(site->config->folder)) {
            terminal_message("note", "pausing for a restore or an import");
            return MAIN_LOOP_PAUSED;
        }
        if (ticks % TICKS_PER_SWEEP == 0) {
            rate_limit_sweep(site->rate_limits);
        }
    }
    return MAIN_LOOP_STOPPED;
}

MainLoopEnd main_loop_run(Site *site)
{
    MainLoopEnd end = wait_for_end(site);
    site_lifecycle_stop(site);
    if (end == MAIN_LOOP_STOPPED && judging_queue_is_running(site->queue, 0)) {
        terminal_message("note", "waiting for runs that will be judged again at the next start; "
                                 "a second Ctrl-C loses nothing");
    }
    return end;
}

bool main_loop_release_signals(void)
{
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    return sem_trywait(&stop_signals) == 0;
}
