/*
 * Tells the judge each time that a program waits for input, so that it can type as a person would.
 * On a socket of their own, the box sends a byte when the input is empty and a thread sleeps on it.
 * It then looks no more until the judge has typed, and sent a byte back.
 */
#pragma once

#include "meter.h"

typedef struct {
    int socket; /* -1 if the judge has not asked */
    int input_fd;
    uint64_t pause_us; /* until the next look; 0 while it is the judge's turn */
    unsigned blind_looks;
} Waiting;

Waiting waiting_start(int socket, int input_fd);

/* Takes the judge's byte, once the socket is readable. */
void waiting_resume(Waiting *waiting);

/* Looks once at the processes of `meter`, unless it is the judge's turn. */
void waiting_look(Waiting *waiting, const Meter *meter);
