/* The decision of a checker or an interactor that follows another protocol than Kattis's. */
#pragma once

#include "box/box.h"
#include "engine/check/check_result.h"
#include "problem/protocol.h"

/* Of one that has exited by itself. */
typedef struct {
    int status;
    const char *printed; /* its standard output, where foreign_result_is_printed; else "" */
    const char *log;
} CheckerEnd;

/* Whether the protocol has a score on standard output. */
bool foreign_result_is_printed(Protocol protocol);

/* Whether it ended with a status that may accept. */
bool foreign_result_may_accept(const BoxResult *result);

/* Sets `accepted` and `award`. Fails with JUDGE_ERROR_SYSTEM if it has broken its protocol. */
bool foreign_result_read(Protocol protocol, CheckerEnd end, CheckResult *check_result,
                         GError **error);
