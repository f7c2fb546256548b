/*
 * The system-call policy, as data. The first rule that fits a call decides it. A call that no
 * rule fits is fatal, unless it is newer than the table: then it fails with ENOSYS, which makes
 * libraries fall back to an older call. Rules use names, so every architecture shares them.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The highest call number that the table was written against: set_mempolicy_home_node. */
enum { POLICY_NEWEST_CALL = 450 };

typedef enum {
    ACTION_ALLOW,
    ACTION_TRUSTED, /* allowed with the supervisor's key; otherwise the next rule decides */
    ACTION_ERRNO,   /* not made; fails with `error`, or seems to succeed if that is 0 */
    ACTION_FORBID,  /* not made; fails with `error`, and is named in the report */
    ACTION_SPAWN,   /* not made; seems to start a command that ends at once, and is named too */
    ACTION_THREAD,  /* allowed while the program has fewer threads than its limit */
    ACTION_MAP,     /* allowed if the mapping fits in the memory limit */
    ACTION_SIGNAL,  /* allowed if the target is one of the program's own processes */
    ACTION_PIPE_OR_POLL, /* allowed, but many cost it most of its open files */
    ACTION_LOCK,         /* locks.h decides */
    ACTION_PATH,         /* paths.h decides */
    ACTION_FATAL,
} Action;

/* Properties of a box. A rule holds in the boxes that have all of those it names. */
typedef enum {
    WHEN_ALONE = 1,    /* the program is one process */
    WHEN_CHILDREN = 2, /* the program may start others */
    WHEN_PRIVATE = 4,  /* in namespaces: it sees only its own files and processes */
    WHEN_SHARED = 8,   /* among the host's files and processes */
    WHEN_DIRECT = 16,  /* no path is redirected, so the kernel alone settles those that are read */
} When;

enum { RULE_TESTS = 2 };

typedef struct {
    unsigned index;
    uint64_t mask; /* 0: no test */
    uint64_t value;
} ArgumentTest;

typedef struct {
    const char *calls; /* separated by spaces */
    Action action;
    int error;
    unsigned when;
    ArgumentTest tests[RULE_TESTS]; /* all must hold */
} Rule;

extern const Rule POLICY[];
extern const size_t POLICY_LENGTH;
