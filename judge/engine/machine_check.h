/* `judge doctor`: tries each kind of isolation and each language, to see what works here. */
#pragma once

#include "engine/engine.h"

typedef enum {
    HEALTH_WORKS,
    HEALTH_MISSING,
    HEALTH_BROKEN,
    HEALTH_NOT_TRIED,
    HEALTH_INSTALLED,
} Health;

typedef struct {
    const char *name;
    Health health;
    char *detail; /* the version, or what is wrong */
    char *fix;    /* may be NULL */
} MachineCheckItem;

typedef struct {
    MachineCheckItem isolations[ISOLATION_COUNT];
    int chosen; /* the Isolation that would be used, or -1 if there is none */
    MachineCheckItem *languages;
    size_t language_count;
    MachineCheckItem *frameworks; /* for unit tests; they are looked for, and not run */
    size_t framework_count;
    unsigned cores;
    guint64 free_kib;
} MachineCheck;

/* `languages` must outlive the result. */
MachineCheck *machine_check_run(const Languages *languages, EngineOptions options);
void machine_check_free(MachineCheck *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MachineCheck, machine_check_free)
