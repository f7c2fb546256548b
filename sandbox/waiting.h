/*
 * Tells the judge each time that a program waits for input, so that it can type as a person would.
 * On a socket of their own, the box sends a byte when the input is empty and a thread sleeps on it.
 * It then looks no more until the judge has typed, and sent a byte back: 1 if it gave some of the
 * input, which earns the program a little wall-clock time, and 0 once that is used up.
 */
#pragma once

#include "meter.h"

typedef struct {
    int socket; /* -1 if the judge has not asked */
    int input_fd;
    uint64_t pause_us;        /* until the next look; 0 while it is the judge's turn */
    uint64_t allowance_us;    /* wall-clock time that is put down to the typing */
    bool has_seen;            /* what some thread was doing */
    unsigned forbidden_looks; /* before that, those that the host did not allow */
} Waiting;

Waiting waiting_start(int socket, int input_fd);

/* Takes the judge's byte, once the socket is readable. `elapsed_us` is since the start. */
void waiting_resume(Waiting *waiting, uint64_t elapsed_us);

/* Looks once at the processes of `meter`, unless it is the judge's turn. */
void waiting_look(Waiting *waiting, const Meter *meter);
