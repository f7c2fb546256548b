/* Answers the system calls that the kernel's filter cannot settle by itself. */
#pragma once

#include "cell.h"
#include "locks.h"
#include "meter.h"

typedef struct {
    const Cell *cell;
    int listener;
    const Limits *limits;
    char **harmless; /* fatal calls that this program's runtime only tries; NULL-terminated */
    Meter *meter;
    Report *report;
    Locks locks;
} Referee;

/* Answers one waiting call. Returns false, with the reason in the report, if the run must end. */
bool referee_answer(Referee *referee);
