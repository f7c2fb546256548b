/* What a host may do to a contest's clock. Each is refused where it would make no sense. */
#pragma once

#include "site/contest/contest.h"

typedef enum {
    CLOCK_START,
    CLOCK_EXTEND,
    CLOCK_END,
    CLOCK_FREEZE,
    CLOCK_UNFREEZE,
    CLOCK_FINALIZE,
    CLOCK_REOPEN, /* undoes Finalize */
} ClockAction;

/* `span_ms` is for CLOCK_EXTEND. */
bool clock_control_apply(Site *site, gint64 contest_key, ClockAction action, gint64 span_ms,
                         GError **error);

/* Refuses, as CLOCK_FINALIZE does, while a ranked submission waits for a verdict or has JE. */
bool clock_control_check_judged(Site *site, const Contest *contest, GError **error);
