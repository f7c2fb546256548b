/* How one submission is to be judged. */
#pragma once

#include "base/struct_codec.h"
#include "engine/verdict.h"

typedef struct {
    const Language *language; /* NULL: go by the files */
    const Bundle *files;      /* if set, these are judged, and the path only names them */
    bool is_solver;           /* it may be in any language */
    Mode mode;
    bool all;
    bool samples;
    unsigned timeouts; /* unless it is 0, in place of the problem's */
    double seconds; /* unless it is 0, a bound in place of the time limit; a TLE is not retried */

    /*
     * For checking a package: a program that is too slow may run up to the package's margin,
     * to show how slow. After that, tests that cannot count stop it at the limit.
     */
    bool measure_margin;
} JobOptions;

/* For a cluster's jobs, and for the key of a remembered verdict. */
extern const StructField JOB_OPTIONS_FIELDS[];
