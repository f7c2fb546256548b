/* The time that a program was kept waiting for a core, on a /proc that the test makes up. */
#include "sandbox/process.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

TestSuite(meter, .timeout = 30);

enum { LEADER = 1, PROCESS_SLOTS = 8 };

/* By pid; 0 where there is no such process. */
static unsigned delays_ms[PROCESS_SLOTS];

static void fake_each(pid_t group, bool children, ProcessVisit *visit, void *context)
{
    for (pid_t pid = 0; pid < PROCESS_SLOTS; pid++) {
        if (delays_ms[pid] > 0 && (children || pid == group)) {
            visit(pid, context);
        }
    }
}

static void fake_read(pid_t pid, const char *name, char *text, size_t size)
{
    text[0] = '\0';
    if (strcmp(name, "schedstat") == 0) {
        snprintf(text, size, "5 %u000000 7\n", delays_ms[pid]);
    }
}

#define process_each fake_each
#define process_read fake_read
#define process_each_task(pid, visit, context) (visit)(pid, context)
#define process_live_task(pid) (pid)
#define clock_getcpuclockid(pid, clock) (*(clock) = CLOCK_PROCESS_CPUTIME_ID, 0)
#include "sandbox/meter.c" /* NOLINT(bugprone-suspicious-include) */

static Meter sampled;

Test(meter, the_waits_of_children_that_ran_in_turn_add_up_after_they_end)
{
    meter_start(&sampled, LEADER, true, 1024);
    delays_ms[LEADER] = 3;
    for (pid_t child = LEADER + 1; child <= LEADER + 3; child++) {
        delays_ms[child] = 100;
        meter_sample(&sampled);
        delays_ms[child] = 800;
        meter_sample(&sampled);
        delays_ms[child] = 0;
    }
    meter_sample(&sampled);
    meter_sample(&sampled);
    cr_expect_eq(meter_delay_us(&sampled), (3 + 3 * 800) * 1000);
}

Test(meter, of_processes_that_wait_side_by_side_the_longest_wait_counts)
{
    meter_start(&sampled, LEADER, true, 1024);
    delays_ms[LEADER] = 3;
    delays_ms[LEADER + 1] = 500;
    delays_ms[LEADER + 2] = 200;
    meter_sample(&sampled);
    cr_expect_eq(meter_delay_us(&sampled), 500 * 1000);
}

Test(meter, a_run_inherits_no_wait_from_the_one_before)
{
    meter_start(&sampled, LEADER, true, 1024);
    delays_ms[LEADER] = 3;
    delays_ms[LEADER + 1] = 500;
    meter_sample(&sampled);
    delays_ms[LEADER + 1] = 0;
    meter_sample(&sampled);
    meter_start(&sampled, LEADER, true, 1024);
    meter_sample(&sampled);
    cr_expect_eq(meter_delay_us(&sampled), 3 * 1000);
}
