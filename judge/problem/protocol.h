/* How each contest system calls a validator, and how that answers. */
#pragma once

#include <stdbool.h>

typedef enum {
    PROTOCOL_KATTIS,
    PROTOCOL_TESTLIB,      /* status 0 accepts; 7 gives the points in its message */
    PROTOCOL_CMS,          /* it prints a share from 0 to 1 */
    PROTOCOL_DMOJ,         /* status 0 accepts, and 1 rejects */
    PROTOCOL_DMOJ_TESTLIB, /* as testlib, but even 0 points accept */
    PROTOCOL_COCI,         /* as testlib, but 7 gives a share as "partial 1/2" */
    PROTOCOL_PEG,          /* as DMOJ's, and it may print points and what they are out of */
    PROTOCOL_HUSTOJ,       /* status 0 accepts, and any other rejects */
    PROTOCOL_LAST = PROTOCOL_HUSTOJ,
} Protocol;

/* The arguments are letters: i for the input, o the output, a the answer, f a feedback folder. */
typedef struct {
    const char *name;
    const char *checker_arguments;
    const char *interactor_arguments; /* NULL if the system has no such thing */
    bool may_give_score;
} ProtocolRules;

const ProtocolRules *protocol_rules(Protocol protocol);
