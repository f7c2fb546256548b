/*
 * Work that the server does once, and that the program would otherwise do in each run. It is the
 * judge's own code, and runs at the fork point through the runtime's interface for C.
 */
#pragma once

#include <stdbool.h>

/* Each may be NULL. */
typedef struct {
    /* For CPython. It runs in a namespace of its own, and each copy calls its begin_copy(). */
    const char *python_code;
    /* The path of a class whose static initialiser does the work. */
    const char *java_class_file;
    bool has_random_state; /* which only begin_copy() can renew */
} WarmUp;

/* For each file that the runtime opens as it starts. */
void warm_up_note_file(WarmUp *warm_up, const char *path);

bool warm_up_server(const WarmUp *warm_up);
bool warm_up_begin_copy(const WarmUp *warm_up);
