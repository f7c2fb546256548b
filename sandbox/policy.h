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
    ACTION_PIPE_OR_POLL, /* allowed; after many, the limit on open files is lowered */
    ACTION_LOCK,         /* file_locks.h decides */
    ACTION_PATH,         /* path_calls.h decides */
    ACTION_FATAL,
} PolicyAction;

/* Properties of a box. A rule holds in the boxes that have all of those it names. */
typedef enum {
    WHEN_ALONE = 1,      /* the program is one process */
    WHEN_CHILDREN = 2,   /* the program may start others */
    WHEN_NAMESPACES = 4, /* in namespaces: it sees only its own files and processes */
    WHEN_ON_HOST = 8,    /* among the host's files and processes */
    WHEN_DIRECT = 16,    /* no path is redirected, so the kernel alone checks files that are read */
    WHEN_NO_OTHERS = 32, /* it can see no process that it could harm, not even a fork server */
} PolicyCondition;

enum { RULE_TESTS = 2 };

/* It holds if the argument at `index`, under `mask`, is `value`. */
typedef struct {
    unsigned index;
    uint64_t mask; /* 0: no test */
    uint64_t value;
} ArgumentTest;

typedef struct {
    const char *calls; /* separated by spaces */
    PolicyAction action;
    int error;
    unsigned when;
    ArgumentTest tests[RULE_TESTS]; /* all must hold */
} PolicyRule;

extern const PolicyRule POLICY[];
extern const size_t POLICY_LENGTH;
