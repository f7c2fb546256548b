/* Answers the system calls that the kernel's filter cannot settle by itself. */
#pragma once

#include "box_state.h"
#include "file_locks.h"
#include "meter.h"

typedef struct {
    const BoxState *box;
    int listener;
    const Limits *limits;
    char **harmless; /* calls that its runtime tries and can do without; NULL-terminated */
    Meter *meter;
    RunReport *report;
    FileLocks locks;
    bool is_setting_up; /* a fork server that does not wait yet, or a copy that is not ready */
} SyscallHandler;

/* Answers one waiting call. Returns false, with the reason in the report, if the run must end. */
bool syscall_handler_answer(SyscallHandler *handler);
