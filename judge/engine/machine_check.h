/* What works on this machine, found by trying it: each kind of isolation, and each language. */
#pragma once

#include "engine/engine.h"

typedef enum {
    HEALTH_WORKS,
    HEALTH_MISSING,
    HEALTH_BROKEN,
    HEALTH_NOT_TRIED,
} Health;

typedef struct {
    const char *name;
    Health health;
    char *detail; /* the version, or what is wrong */
    char *fix;    /* may be NULL */
} Check;

typedef struct {
    Check isolations[ISOLATION_COUNT];
    int chosen; /* the Isolation that would be used, or -1 if there is none */
    Check *languages;
    size_t language_count;
    unsigned cores;
    guint64 free_kib;
} Checkup;

/* `languages` must outlive the result. */
Checkup *checkup_run(const Languages *languages, EngineOptions options);
void checkup_free(Checkup *checkup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checkup, checkup_free)
