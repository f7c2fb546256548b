/*
 * Tells the judge each time that a program waits for input, so that it can type as a person would.
 * On a socket of their own, the box sends a byte when the input is empty and a thread sleeps on it.
 * It then stops checking until the judge has typed, and sent a byte back: 1 if it gave some of the
 * input, which earns the program a little wall-clock time, and 0 once that is used up.
 */
#pragma once

#include "meter.h"

typedef struct {
    int socket; /* -1 if the judge has not asked */
    int input_fd;
    uint64_t pause_us;         /* until the next check; 0 while it is the judge's turn */
    uint64_t allowance_us;     /* wall-clock time that the typing took, which is not counted */
    bool has_seen;             /* some check has been able to see what a thread was doing */
    unsigned forbidden_checks; /* the checks before that, which the host did not allow */
} InputWait;

InputWait input_wait_start(int socket, int input_fd);

/* Takes the judge's byte, once the socket is readable. `elapsed_us` is since the start. */
void input_wait_resume(InputWait *input_wait, uint64_t elapsed_us);

/* Checks the processes of `meter` once, unless it is the judge's turn. */
void input_wait_check(InputWait *input_wait, const Meter *meter);
