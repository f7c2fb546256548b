#include "site/main_loop.h"

#include "base/terminal.h"
#include "site/judging_queue.h"
#include "site/site_lifecycle.h"

#include <semaphore.h>
#include <signal.h>

enum { SWEEP_US = 60 * G_USEC_PER_SEC };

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
static bool wait_for_next_sweep(void)
{
    gint64 until_us = g_get_monotonic_time() + SWEEP_US;
    struct timespec until = {until_us / G_USEC_PER_SEC, until_us % G_USEC_PER_SEC * 1000};
    return sem_clockwait(&stop_signals, CLOCK_MONOTONIC, &until) != 0;
}

void main_loop_run(Site *site)
{
    while (wait_for_next_sweep()) {
        rate_limit_sweep(site->rate_limits);
    }
    site_lifecycle_stop(site);
    if (judging_queue_is_running(site->queue, 0)) {
        terminal_message("note", "waiting for runs that will be judged again at the next start; "
                                 "a second Ctrl-C loses nothing");
    }
}
