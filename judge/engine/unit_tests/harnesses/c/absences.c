#include "absences.h"

#include "hooks.h"

#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>

static struct sigaction usual_action;

/* Any other fault happens again on return, and is then handled as usual. */
static void on_fault(int number, siginfo_t *fault, void *context)
{
    (void)context;
    for (const StandIn *stand_in = judge_harness_stand_ins; stand_in->memory; stand_in++) {
        uintptr_t offset = (uintptr_t)fault->si_addr - (uintptr_t)stand_in->memory;
        if (offset < JUDGE_HARNESS_STAND_IN_BYTES) {
            static char text[512];
            snprintf(text, sizeof text, "%s is used, but is not defined", stand_in->name);
            judge_harness_missing(stand_in->name, text);
        }
    }
    sigaction(number, &usual_action, NULL);
    if (fault->si_code <= 0) {
        raise(number);
    }
}

void judge_harness_guard_stand_ins(void)
{
    if (!judge_harness_stand_ins[0].memory) {
        return;
    }
    for (const StandIn *stand_in = judge_harness_stand_ins; stand_in->memory; stand_in++) {
        mprotect(stand_in->memory, JUDGE_HARNESS_STAND_IN_BYTES, PROT_NONE);
    }
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &usual_action);
}
